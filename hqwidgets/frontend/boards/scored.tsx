import { OfferButton, Prompt, useMove, withVerb } from "../contest/moves";
import { Choice } from "../parts/controls";
import { listed } from "../parts/words";
import { type Offer, type Pair, SIDES } from "../view";
import type { Board, BoardProps } from "./board";
import { inPairing, LastThrow, rulesCaption, type Throw, ThrowDice, ThrowMoves, ThrowOutcome } from "./throw";

interface Pairing {
  throw: Throw;
  last: Throw | null;
  points: Pair<number>;
  stances: Pair<string>;
  exchange: number;
  live: boolean;
  crowding: Pair<number>;
}

interface Shown {
  track: number;
  pairings: Pairing[];
  out: string[];
}

function Track({ points, length }: { points: number; length: number }) {
  return (
    <span class="track" role="img" aria-label={`${points} of ${length} points scored`}>
      {Array.from({ length }, (_, index) => (
        <i key={index} class={index < points ? "on" : ""} />
      ))}
      <b>{points}</b>
    </span>
  );
}

function Table({ contest }: BoardProps<Shown>) {
  const { track, pairings, out } = contest.board;
  const taken = [...out, ...pairings.flatMap((each) => (each.live ? each.throw.names : []))];
  const free = contest.contestants.map((each) => each.name).filter((name) => !taken.includes(name));
  return (
    <>
      <div class="pairings">
        {pairings.map((each, index) => (
          <div key={index} class="pairing stack">
            <ThrowDice
              contest={contest}
              shown={each.live ? each.throw : (each.last ?? each.throw)}
              last={each.last}
              small={pairings.length > 1}
              extra={(side) => (
                <div class="row tight">
                  <Track points={each.points[side]} length={track} />
                  {each.stances[side] !== "normal" && <span class="tag">{each.stances[side]}</span>}
                  {each.live && each.crowding[side] > 0 && (
                    <span class="tag">−{each.crowding[side]} outnumbered</span>
                  )}
                  {out.includes(each.throw.names[side]) && <span class="tag hurt">out</span>}
                </div>
              )}
            />
            {each.throw.outcome ? (
              <ThrowOutcome shown={each.throw} />
            ) : (
              each.live && <LastThrow shown={each.last} />
            )}
            <ThrowMoves
              offers={inPairing(contest, index)}
              title={
                each.throw.faces.some(Boolean)
                  ? ""
                  : `Exchange ${each.exchange}: the first die fixes both stances`
              }
            >
              <Stances pairing={each} offers={inPairing(contest, index)} />
            </ThrowMoves>
          </div>
        ))}
      </div>
      {free.length > 0 && !contest.over && <p class="news">Yet to take on an opponent: {listed(free)}</p>}
    </>
  );
}

function Stances({ pairing, offers }: { pairing: Pairing; offers: Offer[] }) {
  const move = useMove();
  return (
    <div class="row">
      {SIDES.map((side) => {
        const mine = withVerb(offers, "stance").filter((each) => each.by === pairing.throw.names[side]);
        return (
          mine.length > 0 && (
            <Choice
              key={side}
              label={`${pairing.throw.names[side]}’s stance`}
              value={mine.find((each) => each.choice === pairing.stances[side])}
              options={mine.map((each) => [each, each.label])}
              onPick={(offer) => offer && move(offer)}
            />
          )
        );
      })}
    </div>
  );
}

/** Each pairing carries its own moves, which leaves those of contestants without an opponent. */
function Moves({ contest }: BoardProps<Shown>) {
  const engagements = withVerb(contest.offers, "engage");
  if (!engagements.length) return null;
  return (
    <Prompt ask={<b>Pick an opponent. A new pairing starts at 0 : 0.</b>}>
      <div class="row">
        {engagements.map((offer) => (
          <OfferButton key={`${offer.by} ${offer.choice}`} offer={offer} named />
        ))}
      </div>
    </Prompt>
  );
}

export const scored: Board<Shown> = {
  name: "Scored contest",
  blurb: "Pairs trade rolls until one has five points",
  caption: rulesCaption,
  Table,
  Moves,
};

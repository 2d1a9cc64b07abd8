import { OfferButton, Prompt, useMove, withVerb } from "../contest/moves";
import { Choice } from "../parts/controls";
import { listed } from "../parts/words";
import { SIDES } from "../view";
import type { OfferView, PairingView, ScoredBoard } from "../wire";
import type { Board, BoardProps } from "./board";
import { inPairing, LastThrow, rulesCaption, ThrowDice, ThrowMoves, ThrowOutcome } from "./throw";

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

function Table({ contest }: BoardProps<ScoredBoard>) {
  const { track, pairings, free } = contest.board;
  return (
    <>
      <div class="pairings">
        {pairings.map((each, index) => (
          <div key={index} class="pairing stack">
            <ThrowDice
              contest={contest}
              shown={each.throw}
              last={each.last}
              small={pairings.length > 1}
              extra={(side) => (
                <div class="row tight">
                  <Track points={each.points[side]} length={track} />
                  {each.stances[side] !== "normal" && <span class="tag">{each.stances[side]}</span>}
                  {each.live && each.crowding[side] > 0 && (
                    <span class="tag">−{each.crowding[side]} outnumbered</span>
                  )}
                  {each.loser === side && <span class="tag hurt">out</span>}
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

function Stances({ pairing, offers }: { pairing: PairingView; offers: OfferView[] }) {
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
              value={pairing.stances[side]}
              options={mine.map((each) => [each.choice, each.label])}
              onPick={(stance) => move(mine.find((each) => each.choice === stance) as OfferView)}
            />
          )
        );
      })}
    </div>
  );
}

/** Each pairing carries its own moves, which leaves those of contestants without an opponent. */
function Moves({ contest }: BoardProps<ScoredBoard>) {
  const engagements = withVerb(contest.offers, "engage");
  if (!engagements.length) return null;
  return (
    <Prompt ask={<b>Pick an opponent. A new pairing starts at 0 : 0.</b>}>
      <div class="row">
        {engagements.map((offer) => (
          <OfferButton key={offer.id} offer={offer} named />
        ))}
      </div>
    </Prompt>
  );
}

export const scored: Board<ScoredBoard> = {
  name: "Scored contest",
  blurb: "Pairs trade rolls until one has five points",
  caption: rulesCaption,
  Table,
  Moves,
};

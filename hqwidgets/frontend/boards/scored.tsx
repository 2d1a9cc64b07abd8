import { OfferButton, Prompt, useMove, withVerb } from "../contest/moves";
import { Choice } from "../parts/controls";
import { listed } from "../parts/words";
import { SIDES } from "../view";
import type { OfferView, PairingView, ScoredBoard } from "../wire";
import type { Board, BoardProps } from "./board";
import { Attempt, Tactics } from "./tactics";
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
  const { track, pairings, free, attempt } = contest.board;
  const offersIn = (pairing: number) => (attempt?.rolling ? [] : inPairing(contest, pairing));
  return (
    <>
      <Attempt contest={contest} attempt={attempt} />
      <div class="pairings scored">
        {pairings.map((each, index) => (
          <div
            key={index}
            class={`pairing stack ${each.live || pairings.length < 2 ? "" : "done"}`}
            tabIndex={-1}
          >
            <ThrowDice
              contest={contest}
              shown={each.throw}
              last={each.last}
              small={pairings.length > 1}
              brief={!each.live}
              extra={(side) => (
                <div class="row tight">
                  <Track points={each.points[side]} length={track} />
                  {each.stances[side] !== "normal" && <span class="tag">{each.stances[side]}</span>}
                  {each.live && each.crowding[side] > 0 && (
                    <span class="tag">−{each.crowding[side]} outnumbered</span>
                  )}
                  {each.waiting[side].length > 0 && (
                    <span class="tag">with {listed(each.waiting[side])}</span>
                  )}
                  {each.loser === side && <span class="tag hurt">{each.yielded ? "disengaged" : "out"}</span>}
                </div>
              )}
            />
            {!each.live && pairings.length > 1 ? null : each.throw.outcome ? (
              <ThrowOutcome shown={each.throw} lead={each.live ? "" : "Last roll: "} />
            ) : (
              each.live && !attempt && <LastThrow shown={each.last} />
            )}
            <ThrowMoves
              offers={offersIn(index)}
              title={
                each.throw.faces.some(Boolean)
                  ? ""
                  : `${contest.features.sequences ? "Round" : "Exchange"} ${each.exchange}: the first die fixes both stances`
              }
            >
              <Stances pairing={each} offers={offersIn(index)} />
            </ThrowMoves>
          </div>
        ))}
      </div>
      {free.length > 0 && !contest.over && !attempt?.rolling && (
        <p class="news">Yet to take on an opponent: {listed(free)}</p>
      )}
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
  const how = contest.board.joins ? "A free one starts at 0 : 0." : "A new pairing starts at 0 : 0.";
  return (
    <>
      {engagements.length > 0 && (
        <Prompt ask={<b>Pick an opponent. {how}</b>}>
          <div class="row">
            {engagements.map((offer) => (
              <OfferButton key={offer.id} offer={offer} named />
            ))}
          </div>
        </Prompt>
      )}
      <Tactics contest={contest} />
    </>
  );
}

export const scored: Board<ScoredBoard> = {
  name: "Scored contest",
  blurb: "Pairs trade rolls until one has five points",
  caption: rulesCaption,
  Table,
  Moves,
};

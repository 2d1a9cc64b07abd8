import { withVerb } from "../contest/moves";
import { useIsNarrator } from "../context";
import type { Pair } from "../view";
import type { Board, BoardProps } from "./board";
import { inPairing, rulesCaption, type Throw, ThrowDice, ThrowMoves } from "./throw";

interface Shown {
  throws: Throw[];
  scores: Pair<number>[];
  totals: Pair<number>;
}

function Table({ contest }: BoardProps<Shown>) {
  const { throws, scores, totals } = contest.board;
  const rolled = throws.filter((each) => each.outcome).length;
  return (
    <>
      <div class="score">
        <span class="side-0">{totals[0]}</span> : <span class="side-1">{totals[1]}</span>
        <span class="eyebrow">
          {contest.counted ? "Successes" : "Points"} · {rolled} of {throws.length} rolled
        </span>
      </div>
      <div class="pairings group">
        {throws.map((shown, index) => (
          <div key={index} class="pairing">
            <ThrowDice
              contest={contest}
              shown={shown}
              small
              extra={(side) =>
                Boolean(scores[index]?.[side]) && <b class={`side-${side} ink`}>+{scores[index]?.[side]}</b>
              }
            />
          </div>
        ))}
      </div>
    </>
  );
}

/** The Narrator goes down the line one hero at a time, with any Hero Point first. */
function Moves({ contest }: BoardProps<Shown>) {
  const next = withVerb(contest.offers, "spend")[0] ?? contest.offers[0];
  const title = useIsNarrator()
    ? contest.board.throws[next?.pairing ?? 0]?.names.join(" against ")
    : undefined;
  return next ? (
    <ThrowMoves key={next.pairing} offers={inPairing(contest, next.pairing)} title={title} />
  ) : null;
}

export const group: Board<Shown> = {
  name: "Group contest",
  blurb: "Every hero rolls once, and the results add up",
  caption: rulesCaption,
  Table,
  Moves,
};

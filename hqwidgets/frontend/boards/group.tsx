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

/** Every Hero Point on offer, and the next roll: the Narrator goes down the line one hero at a time. */
function Moves({ contest }: BoardProps<Shown>) {
  const narrator = useIsNarrator();
  const due = [...withVerb(contest.offers, "spend"), ...withVerb(contest.offers, "roll").slice(0, 1)];
  return (
    <>
      {due.map(({ pairing }) => {
        const shown = contest.board.throws[pairing];
        const title = shown?.outcome
          ? `${shown.outcome.label}. ${shown.why}`
          : narrator
            ? shown?.names.join(" against ")
            : "";
        return <ThrowMoves key={pairing} offers={inPairing(contest, pairing)} title={title} />;
      })}
    </>
  );
}

export const group: Board<Shown> = {
  name: "Group contest",
  blurb: "Every hero rolls once, and the results add up",
  caption: rulesCaption,
  Table,
  Moves,
};

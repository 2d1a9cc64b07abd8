import { useState } from "preact/hooks";
import { withVerb } from "../contest/moves";
import { AllAtOnce } from "../contest/together";
import { useIsNarrator, useView } from "../context";
import { Menu } from "../parts/controls";
import type { GroupBoard } from "../wire";
import type { Board, BoardProps } from "./board";
import { inPairing, rulesCaption, ThrowDice, ThrowMoves } from "./throw";

function Table({ contest }: BoardProps<GroupBoard>) {
  const { throws, scores, totals } = contest.board;
  const { name } = useView().seat;
  const rolled = throws.filter((each) => each.outcome).length;
  return (
    <>
      <div class="score">
        <span class="side-0">{totals[0]}</span> : <span class="side-1">{totals[1]}</span>
        <span class="eyebrow">
          {contest.features.successes ? "Successes" : "Points"} · {rolled} of {throws.length} rolled
        </span>
      </div>
      <div class="pairings group">
        {throws.map((shown, index) => (
          <div key={index} class={`pairing ${shown.names.includes(name ?? "") ? "own" : ""}`}>
            <ThrowDice
              contest={contest}
              shown={shown}
              small
              brief
              extra={(side) =>
                !contest.features.successes &&
                Boolean(scores[index]?.[side]) && <b class={`side-${side} ink`}>+{scores[index]?.[side]}</b>
              }
            />
          </div>
        ))}
      </div>
    </>
  );
}

/** Every Hero Point on offer, and the next roll: the Narrator goes down the line, or picks who is next. */
function Moves({ contest }: BoardProps<GroupBoard>) {
  const [narrator, { throws }] = [useIsNarrator(), contest.board];
  const [picked, setPicked] = useState(-1);
  const due = [...new Set(withVerb(contest.offers, "roll").map((each) => each.pairing))];
  const next = due.includes(picked) ? picked : due[0];
  return (
    <>
      <div class="row">
        <AllAtOnce verb="pass" count={withVerb(contest.offers, "spend").length} />
      </div>
      {withVerb(contest.offers, "spend").map(({ pairing }) => {
        const { outcome, why } = throws[pairing] ?? {};
        // Counted successes all add up, so there one roll has no outcome of its own.
        const title = contest.features.successes ? why : `${outcome?.label}. ${why}`;
        return <ThrowMoves key={pairing} offers={inPairing(contest, pairing)} title={title} />;
      })}
      {next !== undefined && (
        <ThrowMoves
          offers={inPairing(contest, next)}
          title={narrator ? throws[next]?.names.join(" against ") : ""}
          beside={<AllAtOnce verb="roll" count={due.length} />}
        >
          {due.length > 1 && (
            <Menu
              label="Someone else rolls next"
              prompt="Someone else next…"
              options={due.map((pairing) => [`${pairing}`, throws[pairing]?.names[0]])}
              onPick={(pairing) => setPicked(Number(pairing))}
            />
          )}
        </ThrowMoves>
      )}
    </>
  );
}

export const group: Board<GroupBoard> = {
  name: "Group contest",
  blurb: "Every hero rolls once, and the results add up",
  together: true,
  caption: rulesCaption,
  Table,
  Moves,
};

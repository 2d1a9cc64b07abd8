/** A thousand contests, counted as they come, beside the exact odds. */

import { useEffect, useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Choice, Input } from "../parts/controls";
import { capital, tone } from "../parts/words";
import { type Pair, SIDES, withSide } from "../view";
import type { CourseView, TrialsView } from "../wire";
import { Notice, Page } from "./page";

const KINDS = [
  ["d20", "d20"],
  ["coins", "Coins"],
] as const;
const USES = [0, 1, 2, 3].map((count) => [count, count] as const);
const tenths = (share: number) => `${(100 * share).toFixed(1)}%`;

export function Sandbox({ course, onLeave }: { course: CourseView; onLeave(): void }) {
  const link = useLink();
  const [kind, setKind] = useState("d20");
  const [ratings, setRatings] = useState<Pair<string>>(["17", "14"]);
  const [ties, setTies] = useState(course.ties.usual);
  const [uses, setUses] = useState<Pair<number>>([1, 0]);
  const [{ seed, run }, setRolled] = useState<{ seed: number; run?: TrialsView }>({ seed: course.seed });
  // A tally must never stand beside settings that it was not rolled under.
  useEffect(() => setRolled({ seed }), [kind, ratings, ties, uses]);
  const roll = async () => {
    const asked =
      kind === "d20"
        ? link.ask("learn.roll_d20s", { ratings, ties, seed })
        : link.ask("learn.toss_coins", { uses, seed });
    setRolled({ seed: seed + 1, run: await asked });
  };
  return (
    <Page title="Sandbox" onLeave={onLeave}>
      <div class="lesson">
        <div class="stack before">
          <h2>A thousand contests</h2>
          <p>
            You start every one. A few can go any way, but many close in on the exact odds.
            {kind === "coins" &&
              " Each side has two coins, uses an ability whenever it has one, and plays on after a stalemate."}
          </p>
          <Choice label="Kind of contest" value={kind} options={KINDS} onPick={setKind} />
          <div class="row">
            {SIDES.map((side) =>
              kind === "d20" ? (
                <Input
                  key={side}
                  class="grow"
                  label={side ? "Resistance" : "Your rating"}
                  value={ratings[side]}
                  onType={(text) => setRatings(withSide(ratings, side, text))}
                />
              ) : (
                <Choice
                  key={side}
                  label={side ? "Their abilities" : "Your abilities"}
                  value={uses[side]}
                  options={USES}
                  onPick={(count) => setUses(withSide(uses, side, count))}
                />
              ),
            )}
          </div>
          {kind === "d20" && (
            <Choice
              label="Tie rule"
              value={ties}
              options={course.ties.rules.map(([name]) => [name, capital(name)])}
              onPick={setTies}
            />
          )}
          <div class="row">
            <Button class="primary big" shortcut="r" onTap={roll}>
              Play 1,000
            </Button>
          </div>
        </div>
        <div class="stack lesson-table">{run && <Tally key={seed} run={run} />}</div>
      </div>
    </Page>
  );
}

/** Counts up to a total, slowly at first, while each contest still moves the tally. */
function useCount(total: number) {
  const [count, setCount] = useState(matchMedia("(prefers-reduced-motion: reduce)").matches ? total : 1);
  useEffect(() => {
    const timer = setTimeout(() => setCount(Math.min(total, Math.ceil(count * 1.1))), 70);
    return () => clearTimeout(timer);
  }, [count]);
  return count;
}

function Tally({ run: { odds, trials } }: { run: TrialsView }) {
  const count = useCount(trials.length);
  const soFar = trials.slice(0, count);
  let wins = 0;
  const winning = soFar.map((place, index) => {
    wins += Number((odds.outcomes[place]?.rank ?? 0) > 0);
    return `${index},${100 - (100 * wins) / (index + 1)}`;
  });
  const exact = 100 - 100 * odds.victory;
  return (
    <Notice tone="card tally">
      <p>
        <b class="name">
          {tenths(wins / count)} won, of {count.toLocaleString("en")}
        </b>
        <span class="muted small block">The dashed line is the exact chance, {tenths(odds.victory)}.</span>
      </p>
      <svg
        viewBox={`0 -2 ${trials.length} 104`}
        preserveAspectRatio="none"
        role="img"
        aria-label="The share won so far, contest by contest"
      >
        <line x2={trials.length} y1={exact} y2={exact} />
        <polyline points={winning.join(" ")} />
      </svg>
      <table>
        <thead>
          <tr class="eyebrow">
            <th scope="col" colSpan={2}>
              Outcome
            </th>
            <th scope="col">Tally</th>
            <th scope="col">Exact</th>
          </tr>
        </thead>
        <tbody>
          {odds.outcomes.map(({ label, rank, chance }, place) => {
            const share = soFar.filter((each) => each === place).length / count;
            return (
              <tr key={label} class={tone(rank)}>
                <th scope="row">{label}</th>
                <td class="bars">
                  <i style={{ width: tenths(share) }} />
                  <b style={{ left: tenths(chance) }} />
                </td>
                <td>{tenths(share)}</td>
                <td class="muted">{tenths(chance)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Notice>
  );
}

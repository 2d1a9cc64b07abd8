import { useState } from "preact/hooks";
import { Choice } from "../parts/controls";
import { capital, percent, plural, tone } from "../parts/words";
import type { MatchupView, PartyRow } from "../wire";
import { Situation } from "./d20";
import { precise, type Steering, useExplored } from "./exploring";

const OBSTACLE = "A usual obstacle";
const KINDS = [
  ["d20", "On the d20"],
  ["coins", "With coins"],
] as const;

/** The stronger the lead, the darker. An even match is left pale. */
function shade({ victory, defeat }: MatchupView) {
  const rank = Math.trunc((victory - defeat) * 3.99);
  return rank ? tone(rank) : "level";
}

export function Party(steering: Steering) {
  const { party: page } = useExplored();
  const { controls, set } = steering;
  const [reading, setReading] = useState("");
  if (!page) return null;
  if (!page.heroes.length)
    return (
      <div class="card stack">
        <h3 class="name">No party yet</h3>
        <p>
          Open the explorer on a campaign that has heroes, as in <code>OddsExplorer(campaign=game)</code>, to
          see each of them against its hidden characters.
        </p>
      </div>
    );
  const d20 = controls.kind === "d20";
  const brings = ({ best, rating, uses }: MatchupView | PartyRow) =>
    d20 ? `${best} ${rating.written}`.trim() : plural(uses, "use");
  const square = (hero: string, row: PartyRow, cell: MatchupView, foe?: string) => {
    const sides = `${hero} (${brings(row)}) against ${foe ?? OBSTACLE.toLowerCase()} (${brings(cell)})`;
    const words = `${capital(row.category)}: ${sides} wins ${precise(cell.victory)} and loses ${precise(cell.defeat)}.`;
    const open = () =>
      set({
        party: false,
        rating: row.rating.total,
        resistance: cell.rating.total,
        category: row.category,
        sheets: [hero, foe ?? null],
        relevant: { [hero]: row.relevant, ...(foe && { [foe]: cell.relevant }) },
        ...(!d20 && {
          coins: [2, 2],
          uses: [controls.uses[0], foe ? controls.uses[1] : cell.uses],
          play: ["best", "best"],
          stalemate: "continue",
        }),
      });
    return (
      <button
        type="button"
        class={shade(cell)}
        title={words}
        onClick={open}
        onPointerEnter={() => setReading(words)}
        onFocus={() => setReading(words)}
      >
        {cell.outmatched && <span aria-hidden="true">▼ </span>}
        {percent(cell.victory)}
        {cell.with_point !== null && <small class="block">{percent(cell.with_point)}</small>}
        {cell.outmatched && <span class="sr"> outmatched</span>}
      </button>
    );
  };
  return (
    <div class="card stack">
      <div class="row apart">
        <Choice label="Contest" value={controls.kind} options={KINDS} onPick={(kind) => set({ kind })} />
        <Situation {...steering} />
      </div>
      <div class="matrix">
        <table>
          <caption class="sr">Each hero’s chance of victory against the opposition</caption>
          <thead>
            <tr>
              {["Chance of victory against", ...page.opposition, OBSTACLE].map((name, index) => (
                <th key={index} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          {page.heroes.map(({ name, rows }) => (
            <tbody key={name}>
              <tr>
                <th scope="rowgroup" colSpan={page.opposition.length + 2}>
                  <span class="name">{name}</span>
                </th>
              </tr>
              {rows.map((row) => (
                <tr key={row.category}>
                  <th scope="row">
                    {capital(row.category)} {row.thin && <b class="tag hurt">thin</b>}{" "}
                    {row.unsorted && <span class="tag">unsorted</span>}
                    <small class="block muted">{row.best ? brings(row) : "No ability"}</small>
                  </th>
                  {row.cells.map((cell, index) => (
                    <td key={index}>{square(name, row, cell, page.opposition[index])}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
      <p class="readout">{reading || <span class="muted">Tap a square to explore that contest.</span>}</p>
      <p class="muted small">
        Blue is likelier to win than to lose, and rust the reverse. ▼ Outmatched: at least twice as likely to
        lose as to win. Thin: one ability in the category, or none.{" "}
        {d20
          ? "The smaller figure is with a point held ready. Each side rolls its best ability in the category"
          : "Each side has two coins, and all of the category is relevant"}
        ; abilities not yet sorted stand in for an empty one. {page.assumption}
        {page.left_out > 0 && ` There is no room here for ${page.left_out} more of the cast.`}
      </p>
    </div>
  );
}

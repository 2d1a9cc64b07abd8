import { useState } from "preact/hooks";
import { tone } from "../parts/words";
import type { D20Page } from "../wire";
import { Probe } from "./parts";

const FACES = 20;
const CELL = 16;
const MARGIN = 38;
const SIZE = MARGIN + FACES * CELL + 2;
const MIDDLE = MARGIN + (FACES * CELL) / 2;
const TICKS = [1, 5, 10, 15, 20];

const corner = (place: number) => [place % FACES, Math.floor(place / FACES)].map((n) => MARGIN + n * CELL);

/** Every way that the two dice can fall. Squares of one outcome are one path, which redraws quickly. */
export function Grid({ grid, odds }: Pick<D20Page, "grid" | "odds">) {
  const [probed, setProbed] = useState<number>();
  const at = probed ?? 0;
  const path = (wanted: (rank: number) => boolean, shape: string) =>
    grid.ranks.map((rank, place) => (wanted(rank) ? `M${corner(place)}${shape}` : "")).join("");
  const [mine, theirs] = [Math.floor(at / FACES), at % FACES];
  const outcome = odds.outcomes.find((each) => each.rank === grid.ranks[at])?.label;
  const level = odds.outcomes.find((each) => !each.rank)?.label;
  const dice = `${mine + 1} (${grid.results[0][mine]}) against ${theirs + 1} (${grid.results[1][theirs]})`;
  const locate = (...fractions: number[]) => {
    const [column = -1, row = -1] = fractions.map((each) => Math.floor((each * SIZE - MARGIN) / CELL));
    return Math.min(column, row) >= 0 && Math.max(column, row) < FACES ? row * FACES + column : undefined;
  };
  const [x, y] = corner(at);
  return (
    <div class="stack roll-grid">
      <Probe
        label="The 400 rolls"
        at={at}
        count={FACES * FACES}
        down={FACES}
        reading={`${dice}: ${outcome}`}
        locate={locate}
        onProbe={setProbed}
      >
        <svg viewBox={`0 0 ${SIZE} ${SIZE}`} aria-hidden="true">
          <text x={MIDDLE} y={12} class="axis">
            The resistance’s die
          </text>
          <text transform={`translate(12 ${MIDDLE}) rotate(-90)`} class="axis">
            Your die
          </text>
          {TICKS.map((face) => (
            <g key={face}>
              <text x={MARGIN + (face - 0.5) * CELL} y={MARGIN - 6}>
                {face}
              </text>
              <text x={MARGIN - 11} y={MARGIN + face * CELL - 4}>
                {face}
              </text>
            </g>
          ))}
          {odds.outcomes.map(({ rank }) => (
            <g key={rank} class={tone(rank)}>
              <path class="squares" d={path((each) => each === rank, "h15v15h-15z")} />
              {rank <= 0 && (
                <path class="signs" d={path((each) => each === rank, rank ? "m5 7.5h5" : "m5 6h5m-5 3h5")} />
              )}
            </g>
          ))}
          {probed !== undefined && <rect class="cursor" x={x} y={y} width={CELL - 1} height={CELL - 1} />}
        </svg>
      </Probe>
      <p class="readout">
        {probed === undefined ? (
          <span class="muted">
            Each square is one roll in 400. A plain one is a victory
            {level ? `, − a defeat and = a ${level}` : ", and − a defeat"}.
          </span>
        ) : (
          <>
            {dice}: <b>{outcome}</b>
          </>
        )}
      </p>
    </div>
  );
}

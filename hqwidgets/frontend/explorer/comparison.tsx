import { OddsBar } from "../parts/marks";
import { tone } from "../parts/words";
import type { ComparisonPage, RatingView, SetView } from "../wire";
import { useExplored } from "./exploring";
import { Key, Panel } from "./parts";

/** A column for each rating, with the greatest victory at its foot, so that the blue is the chance to win. */
function Sizes({ ranks = [], ratings }: Pick<SetView, "ranks"> & { ratings: RatingView[] }) {
  const own = useExplored().ratings[0].total;
  return (
    <div class="sizes" role="img" aria-label="The chance of each outcome at each rating">
      {ratings.map(({ total, written }, at) => (
        <div
          key={total}
          class={total === own ? "own" : ""}
          data-label={total % 10 === 0 ? written : undefined}
        >
          {ranks[at]?.map(([rank, chance]) => (
            <i key={rank} class={tone(rank)} style={{ height: `${100 * chance}%` }} />
          ))}
        </div>
      ))}
    </div>
  );
}

export function Comparison({ sets, ratings, sentences }: ComparisonPage) {
  return (
    <>
      <div class="halves">
        {sets.map(({ name, odds, ranks }, place) => (
          <div key={place} class="card stack">
            <h3>
              {"AB"[place]}: {name}
            </h3>
            {ratings && (
              <>
                <Sizes ranks={ranks} ratings={ratings} />
                <p class="muted small">Your rating runs across. Victories fill each column from below.</p>
              </>
            )}
            <OddsBar odds={odds} />
            <Key odds={odds} />
            <p class="muted small">{odds.assumption}</p>
          </div>
        ))}
      </div>
      <Panel title="What changes">
        <div class="stack" role="status">
          {sentences.map((each, place) => (
            <p key={place}>{each}</p>
          ))}
        </div>
      </Panel>
    </>
  );
}

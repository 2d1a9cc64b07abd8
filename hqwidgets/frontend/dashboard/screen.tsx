import { BoutCard } from "../contest/bout";
import { useView } from "../context";
import { HeroSummary } from "../parts/marks";
import { tone } from "../parts/words";

/** Read-only, and sized to be read from across the room. */
export function Screen() {
  const { title, session, bout, heroes, results = [] } = useView();
  const waiting = bout?.contest?.waiting_for ?? [];
  return (
    <main class="screen">
      <div class="stage">
        <h1 class={bout ? "sr" : ""}>{title}</h1>
        {bout ? <BoutCard bout={bout} /> : <p class="muted">Session {session}</p>}
        {waiting.length > 0 && <p class="waiting">Waiting for {waiting.join(" and ")}…</p>}
      </div>
      <div class="wings">
        {heroes.map((hero) => (
          <div key={hero.name} class="card summary">
            <HeroSummary hero={hero} />
          </div>
        ))}
      </div>
      {results.length > 0 && (
        <ol class="results" aria-label="Last results">
          {results.map((each, index) => (
            <li key={index}>
              <b class={`ink ${tone(each.rank)}`}>{each.headline}</b> <span class="muted">{each.goal}</span>
            </li>
          ))}
        </ol>
      )}
    </main>
  );
}

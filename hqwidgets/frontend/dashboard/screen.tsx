import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { BoutCard } from "../contest/bout";
import { useView } from "../context";
import { Picture } from "../parts/pictures";
import { Prose } from "../parts/prose";
import { listed, tone } from "../parts/words";
import { isServed } from "../served";
import { Faces } from "../story/stage";
import { Party } from "./party";

const SMALLEST = 0.6;

/** Nobody scrolls a shared screen, so a crowded moment is drawn smaller until it fits. */
function useFitted() {
  const screen = useRef<HTMLElement>(null);
  const fit = () => {
    if (!isServed()) return;
    for (let scale = 1; scale >= SMALLEST; scale -= 0.08) {
      screen.current?.style.setProperty("--scale", `${scale}`);
      if ((screen.current?.offsetHeight ?? 0) <= innerHeight) return;
    }
  };
  useLayoutEffect(fit);
  useEffect(() => {
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, []);
  return screen;
}

/** Read-only, and sized to be read from across the room. */
export function Screen() {
  const { title, session, bout, stage, showing = [], results = [] } = useView();
  const waiting = (bout?.contest ?? bout?.frame)?.waiting_for ?? [];
  const [handout] = showing;
  const letter = handout && !handout.picture;
  const Page = (isServed() ? "main" : "div") as "main"; // a notebook has a main landmark already
  return (
    <Page class={`screen ${bout ? "playing" : stage || handout ? "" : "idle"}`} ref={useFitted()}>
      <div class={`stage ${handout?.picture ? "pictured" : ""}`}>
        {handout && handout.picture > 0 && (
          <div class="stack held-up">
            <Picture of={handout} />
            <Prose class="handout" html={handout.html} />
          </div>
        )}
        <div class="stack">
          <h1 class={bout && !stage ? "sr" : ""}>
            {stage?.title ?? (handout && !bout ? handout.title : title)}
          </h1>
          {!bout && !stage && !handout && <p class="muted">Session {session}</p>}
          {!bout?.contest && <Prose class="aloud" html={stage?.html} />}
          {letter && (
            <div class="card stack letter">
              {(stage || bout) && <h2 class="eyebrow">{handout.title}</h2>}
              <Prose class="handout" html={handout.html} />
            </div>
          )}
          {!bout?.contest && <Faces faces={stage?.present ?? []} />}
          {bout && <BoutCard bout={bout} />}
          {waiting.length > 0 && <p class="waiting">Waiting for {listed(waiting)}…</p>}
        </div>
      </div>
      <div class="wings">
        <Party />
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
    </Page>
  );
}

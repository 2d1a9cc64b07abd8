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
  const { title, session, bout, stage, showing = [], aloud = [], results = [] } = useView();
  const waiting = (bout?.contest ?? bout?.frame)?.waiting_for ?? [];
  const [handout] = showing;
  const letter = handout && !handout.picture;
  const heading = stage?.title ?? (bout ? "" : (handout?.title ?? title));
  const Page = (isServed() ? "main" : "div") as "main"; // a notebook has a main landmark already
  return (
    <Page
      class={`screen ${bout?.contest ? "playing" : stage || handout || bout || aloud[0] ? "" : "idle"}`}
      ref={useFitted()}
    >
      <h1 class="sr">{title}</h1>
      <div class={`stage ${handout ? "pictured" : ""} ${letter ? "lettered" : ""}`}>
        {handout && (
          <div class={`stack held-up ${letter ? "card" : ""}`}>
            {letter && (stage || bout) && <p class="eyebrow">{handout.title}</p>}
            <Picture of={handout} />
            <Prose class="handout" html={handout.html} />
          </div>
        )}
        <div class="stack">
          {heading && <p class="proclaimed">{heading}</p>}
          {!bout && !stage && !handout && !aloud[0] && <p class="muted">Session {session}</p>}
          <Prose class="aloud" html={aloud[0]?.html ?? (bout?.contest ? "" : stage?.html)} />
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

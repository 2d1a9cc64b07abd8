import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { BoutCard } from "../contest/bout";
import { useView } from "../context";
import { listed, tone } from "../parts/words";

import { isServed } from "../served";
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
  const { title, session, bout, results = [] } = useView();
  const waiting = (bout?.contest ?? bout?.frame)?.waiting_for ?? [];
  const Stage = (isServed() ? "main" : "div") as "main"; // a notebook has a main landmark already
  return (
    <Stage class="screen" ref={useFitted()}>
      <div class="stage">
        <h1 class={bout ? "sr" : ""}>{title}</h1>
        {bout ? <BoutCard bout={bout} /> : <p class="muted">Session {session}</p>}
        {waiting.length > 0 && <p class="waiting">Waiting for {listed(waiting)}…</p>}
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
    </Stage>
  );
}

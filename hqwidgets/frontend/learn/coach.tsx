import { useEffect, useRef } from "preact/hooks";
import { useLink, useView } from "../context";
import { Button, Tick } from "../parts/controls";
import { Prose } from "../parts/prose";
import type { CoachView } from "../wire";
import { Why } from "./why";

const READ_MS = 2_500; // one that went by faster than this is told again

function Tip({ heard, topic, rule, here, choices, cue, more }: CoachView) {
  const [link, { seat, bout }] = [useLink(), useView()];
  const since = useRef(Date.now());
  // Once play has moved on, it gives way to the next.
  useEffect(
    () => () => void (Date.now() - since.current > READ_MS && link.note("hear_coach", { heard })),
    [bout?.contest?.revision],
  );
  return (
    <aside class="coach stack" aria-label="The coach">
      <Prose html={rule} />
      {here && here !== bout?.contest?.why && <p>{here}</p>}
      {choices.length > 0 && (
        <ul class="stack" aria-label="Your choices">
          {choices.map((each) => (
            <li key={each}>{each}</li>
          ))}
        </ul>
      )}
      {cue && <p class="cue">{cue}</p>}
      {seat.role !== "screen" && (
        <div class="row">
          <Button onTap={() => link.do("hear_coach", { heard })}>{more ? "Next tip" : "Got it"}</Button>
          <Why topic={topic} words="More" />
          <Button class="quiet" onTap={() => link.do("hear_coach", { more: false })}>
            No more tips
          </Button>
        </div>
      )}
    </aside>
  );
}

export function Coach() {
  const { coach } = useView();
  return coach ? <Tip key={coach.heard.join()} {...coach} /> : null;
}

/** For one who has turned the tips off, at a table that has them. */
export function CoachAgain() {
  const [link, { coached }] = [useLink(), useView()];
  if (coached === undefined) return null;
  return (
    <Tick on={coached} onTap={(more) => link.do("hear_coach", { more })}>
      Give me tips as we play
    </Tick>
  );
}

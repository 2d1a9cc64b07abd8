import { useState } from "preact/hooks";
import { useAnswer, useIsNarrator, useView } from "../context";
import { Button } from "../parts/controls";
import { Download } from "../parts/files";
import type { LineView } from "../wire";

/** Newest first, so that the latest news needs no scrolling. */
export function Lines({ lines }: { lines: LineView[] }) {
  if (!lines.length) return <p class="muted">Nothing has happened yet.</p>;
  return (
    <ol class="lines">
      {[...lines].reverse().map((line, index) => (
        <li key={index} class={line.mark && `mark-${line.mark}`}>
          {line.text}
          {line.mark === "session" && " begins"}{" "}
          {line.aside && (
            <span class="aside" title="Only you see this">
              <span class="sr">Secret: </span>
              {line.aside}
            </span>
          )}
        </li>
      ))}
    </ol>
  );
}

export function Chronicle({ page = 200, compact = false }) {
  const [narrator, { seat, chronicle = [] }] = [useIsNarrator(), useView()];
  const [last, setLast] = useState(page);
  const { value: lines = chronicle } = useAnswer("chronicle", { last }, chronicle);
  const downloads = (
    <div class="row">
      {seat.role !== "screen" && <Download format="chronicle">Download the recap</Download>}
      {narrator && (
        <Download format="chronicle" secrets>
          With secrets
        </Download>
      )}
    </div>
  );
  return (
    <section class="card narrow stack">
      <div class="row spread">
        <h2>Chronicle</h2>
        {!compact && downloads}
      </div>
      <p class="muted small">Newest first.{narrator && " Words in italics are for you alone."}</p>
      <Lines lines={lines} />
      {lines.length >= last && <Button onTap={() => setLast(last * 3)}>Show earlier</Button>}
      {compact && downloads}
    </section>
  );
}

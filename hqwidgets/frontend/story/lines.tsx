/** Lines of the chronicle: the story, with each run of dice and bookkeeping folded away. */

import { More } from "../parts/controls";
import { Picture } from "../parts/pictures";
import { Prose } from "../parts/prose";
import { plural } from "../parts/words";
import type { LineView } from "../wire";
import { Note } from "./journal";

const isStory = ({ mark }: LineView) => mark !== "" && mark !== "notice";

/** Each line of the story by itself, and the lines between them together. */
function runs(lines: LineView[]) {
  const found: (LineView | LineView[])[] = [];
  for (const line of lines) {
    const last = found.at(-1);
    if (isStory(line)) found.push(line);
    else if (Array.isArray(last)) last.push(line);
    else found.push([line]);
  }
  return found;
}

interface Props {
  lines: LineView[];
  /** How many at the start of the list stay in view, whatever they are. */
  unfolded?: number;
}

export function Lines({ lines, unfolded = 0 }: Props) {
  if (!lines.length) return <p class="muted">Nothing has happened yet.</p>;
  const item = (line: LineView, index: number) => (
    <li key={line.note?.number ? `note ${line.note.number}` : index} class={`mark-${line.mark}`}>
      {line.note ? <Note note={line.note} text={line.text} /> : line.text}
      {line.mark === "session" && " begins"}{" "}
      {line.aside && (
        <span class="aside" title="Only you see this">
          <span class="sr">Secret: </span>
          {line.aside}
        </span>
      )}
      <Prose class="aloud" html={line.aloud} />
      {line.picture ? <Picture of={{ picture: line.picture, title: "" }} /> : null}
    </li>
  );
  return (
    <ol class="lines">
      {[...lines.slice(0, unfolded), ...runs(lines.slice(unfolded))].map((run, index) =>
        Array.isArray(run) ? (
          <li key={`run ${index}`} class="folded">
            <More summary={`${plural(run.length, "line")} of dice and bookkeeping`}>
              <ol class="lines">{run.map(item)}</ol>
            </More>
          </li>
        ) : (
          item(run, index)
        ),
      )}
    </ol>
  );
}

/** An adventure's file, chosen or dropped on the Scenes tab: what preparing it would do, and doing that. */
import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer, useLink } from "../context";
import { Button, Choice } from "../parts/controls";
import { inBase64 } from "../parts/pictures";
import { capital } from "../parts/words";
import { usePreparation } from "../rehearsal/plans";

const MOST_BYTES = 5_500_000; // which in base64 fit the Narrator's message
const SIDES = [
  ["table", "Keep the table’s"],
  ["text", "Take the text’s"],
] as const;

export interface Chosen {
  name: string;
  file: string;
  problem?: string;
}

export const chosenFrom = async (file: File): Promise<Chosen> =>
  file.size > MOST_BYTES
    ? {
        name: file.name,
        file: "",
        problem: "A page can take 5 MB. Prepare this one with “hqwidgets import”.",
      }
    : { name: file.name, file: await inBase64(file) };

function Listed({ heading, items }: { heading: string; items: string[] }) {
  return items.length ? (
    <div class="taught">
      <h3>{heading}</h3>
      <ul>
        {items.map((each) => (
          <li key={each}>{each}</li>
        ))}
      </ul>
    </div>
  ) : null;
}

export function Preview({ chosen: { problem, ...sent }, onDone }: { chosen: Chosen; onDone(): void }) {
  const link = useLink();
  const [settled, setSettled] = useState<Record<string, string>>({});
  const { value, fresh } = useAnswer("preview_adventure", problem ? null : sent, usePreparation());
  const [mistakes, changes] = typeof value === "string" ? [value, undefined] : [problem, value];
  const card = useRef<HTMLElement>(null);
  useEffect(() => void card.current?.scrollIntoView({ block: "nearest" }), []);
  const having = (side: string) => Object.keys(settled).filter((what) => settled[what] === side);
  const prepare = async () => {
    const done = await link.do("prepare", { ...sent, take: having("text"), keep: having("table") });
    if (!done) return;
    link.say(done.result);
    onDone();
  };
  return (
    <section ref={card} class="card stack roomy" aria-label="The adventure">
      <h2>{sent.name}</h2>
      {mistakes && (
        <p class="warning prose" role="alert">
          {mistakes}
        </p>
      )}
      {!mistakes && !changes && <progress aria-label="Reading" />}
      {changes && (
        <>
          {Object.values(changes).every((each) => !each.length) && <p>Nothing needs changing.</p>}
          {changes.conflicts.length > 0 && <h3>Changed both in the text and at the table</h3>}
          {changes.conflicts.map(([what, table, text]) => (
            <div key={what} class="warning stack">
              <b>{capital(what)}</b>
              <p class="prose" dir="auto">
                {" "}
                <b>At the table:</b> {table}
                <br />
                <b>In the text:</b> {text}
              </p>
              <Choice
                label={what}
                hideLabel
                value={settled[what] ?? ""}
                options={SIDES}
                onPick={(side) => setSettled({ ...settled, [what]: side })}
              />
            </div>
          ))}
          <Listed heading="It adds" items={changes.added} />
          <Listed heading="It changes" items={changes.changed} />
          <Listed heading="No longer in the text, but left in the campaign" items={changes.left} />
        </>
      )}
      <div class="row">
        {changes && (
          <Button class="primary" disabled={!fresh} onTap={prepare}>
            Prepare it
          </Button>
        )}
        <Button onTap={onDone}>Cancel</Button>
      </div>
    </section>
  );
}

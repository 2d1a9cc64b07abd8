/** Creating from a description: write it, then tap the first and last word of each phrase that counts. */
import { useState } from "preact/hooks";
import { Button, Input } from "../parts/controls";
import { capital, plural } from "../parts/words";
import { type DraftProps, type Row, without, withRow } from "./draft";

const USUAL_WORDS = 100;
const EXAMPLE = "Maren is a caravan trader with an honest face. She can haggle a toll down to nothing, and…";
const KINDS: [string, Partial<Row>][] = [
  ["Ability", {}],
  ["Keyword", { is_keyword: true }],
  ["Flaw", { flaw: true }],
];

const wordsOf = (text = "") => text.match(/[^\s—]+—?/g) ?? [];
const bare = (word: string) => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}]+$/gu, "");

/** The row that each word is marked for. Phrases are found by their words, so the text can still be edited. */
function marksIn(words: string[], rows: Row[]) {
  const marks = new Map<number, Row>();
  for (const row of rows.filter((each) => each.phrase)) {
    const phrase = wordsOf(row.phrase).map(bare);
    const fits = (start: number) => phrase.every((word, at) => word === bare(words[start + at] ?? " "));
    const start = words.findIndex((_, index) => !marks.has(index) && fits(index));
    for (let at = 0; start >= 0 && at < phrase.length; at++) marks.set(start + at, row);
  }
  return marks;
}

export function Phrases({ draft, onChange }: DraftProps) {
  const [writing, setWriting] = useState(!draft.rows.some((row) => row.phrase));
  const words = wordsOf(draft.description);
  if (writing || !words.length)
    return (
      <>
        <Input
          label="Who are they, and what are they good at?"
          rows={8}
          placeholder={EXAMPLE}
          value={draft.description ?? ""}
          onType={(description) => {
            setWriting(true);
            onChange({ ...draft, description });
          }}
        />
        <div class="row spread">
          <span class="muted">
            {plural(words.length, "word")} of about {USUAL_WORDS}
          </span>
          <Button class="primary" disabled={!words.length} onTap={() => setWriting(false)}>
            Mark phrases
          </Button>
        </div>
      </>
    );
  return <Marking draft={draft} onChange={onChange} onEdit={() => setWriting(true)} />;
}

function Marking({ draft, onChange, onEdit }: DraftProps & { onEdit(): void }) {
  const [span, setSpan] = useState<[anchor: number, end: number]>();
  const words = wordsOf(draft.description);
  const marks = marksIn(words, draft.rows);
  const [from, to] = span ? [Math.min(...span), Math.max(...span)] : [0, -1];
  const marked = span && marks.get(span[0]);
  const phrase = words.slice(from, to + 1).join(" ");
  const tap = (index: number) => {
    if (!span || marked || marks.has(index)) setSpan([index, index]);
    else setSpan(from === to && index === from ? undefined : [span[0], index]);
  };
  const finish = (changed = draft) => {
    onChange(changed);
    setSpan(undefined);
  };
  return (
    <div class="stack">
      <div class="row spread nowrap">
        <p class="muted">Tap the first and the last word of something they can use.</p>
        <Button class="quiet unbroken" onTap={onEdit}>
          Rewrite
        </Button>
      </div>
      <fieldset class="words" aria-label="The description">
        {words.map((word, index) => (
          <button
            key={index}
            type="button"
            class={marks.has(index) ? "marked" : ""}
            aria-pressed={marked ? marks.get(index) === marked : from <= index && index <= to}
            onClick={() => tap(index)}
          >
            {word}
            {marks.has(index) && <span class="sr"> (marked)</span>}
          </button>
        ))}
      </fieldset>
      {span && (
        <div class="prompt last-step stack">
          <div class="row spread nowrap">
            <p class="name" aria-live="polite">
              {marked?.name ?? capital(bare(phrase))}
            </p>
            <Button class="quiet" label="Cancel" onTap={() => finish()}>
              ✕
            </Button>
          </div>
          <div class="row nowrap">
            {marked ? (
              <Button onTap={() => finish(without(draft, marked.id))}>Unmark</Button>
            ) : (
              KINDS.map(([kind, fields], index) => (
                <Button
                  key={kind}
                  class={index ? "grow" : "grow primary"}
                  disabled={!bare(phrase)}
                  onTap={() => finish(withRow(draft, { name: capital(bare(phrase)), phrase, ...fields }))}
                >
                  {kind}
                </Button>
              ))
            )}
          </div>
        </div>
      )}
    </div>
  );
}

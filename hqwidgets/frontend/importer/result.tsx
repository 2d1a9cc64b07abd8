/** One character as it was read, to be corrected in place. */

import { useState } from "preact/hooks";
import { useAnswer, useView } from "../context";
import { Button, Input, More } from "../parts/controls";
import { afflictions } from "../parts/marks";
import type { DoubtView } from "../wire";
import { type Draft, mended, nextId, withRow } from "./draft";
import { Rows } from "./rows";
import { Sorter } from "./sorter";

const DOUBTS_AT_ONCE = 4;
const TYPING_MS = 80;
const PROSE = [
  ["description", "Description"],
  ["notes", "Notes"],
  ["secrets", "Narrator’s secrets"],
] as const;

interface Props {
  draft: Draft;
  doubts: DoubtView[];
  onChange(draft: Draft, settled?: DoubtView): void;
  onShow(line: number): void;
  onSplit?(line: number): void;
}

export function Result({ draft, doubts, onChange, onShow, onSplit }: Props) {
  const { rules } = useView();
  const { value: checked } = useAnswer("check_draft", { draft }, null, TYPING_MS);
  const [opened, setOpened] = useState<number>();

  const [written] = useState(PROSE.filter(([field]) => draft[field])); // fixed, so that no box moves as it is typed in
  const blank = PROSE.filter((each) => !written.includes(each));
  const guessed = new Set(doubts.map((doubt) => doubt.row));
  const states = checked?.hero ? afflictions(checked.hero) : [];
  const addRow = (name: string, settled?: DoubtView) => {
    onChange(withRow(draft, { name }), settled);
    setOpened(nextId(draft));
  };
  const note = (doubt: DoubtView) =>
    onChange({ ...draft, notes: `${draft.notes ?? ""}\n${doubt.text}`.trim() }, doubt);
  const flag = (doubt: DoubtView, index: number) => (
    <div key={index} class={`flag ${doubt.unread ? "faulty" : ""}`}>
      <p class="grow wide">
        <b>{doubt.unread ? "Not read" : "A guess"}: </b>
        {doubt.text && <q>{doubt.text.slice(0, 160)}</q>} {doubt.message}
      </p>
      <div class="row tight">
        {doubt.line > 0 && (
          <Button class="quiet" onTap={() => onShow(doubt.line)}>
            Line {doubt.line}
          </Button>
        )}
        {doubt.row !== null && <Button onTap={() => setOpened(doubt.row ?? undefined)}>Correct it</Button>}
        {doubt.may_start && onSplit && <Button onTap={() => onSplit(doubt.line)}>Another character</Button>}
        {doubt.unread && <Button onTap={() => addRow(doubt.text, doubt)}>Make an ability</Button>}
        {doubt.unread && <Button onTap={() => note(doubt)}>Keep as a note</Button>}
        <Button onTap={() => onChange(draft, doubt)}>{doubt.unread ? "Leave out" : "Looks right"}</Button>
      </div>
    </div>
  );
  const prose = ([field, label]: (typeof PROSE)[number]) => (
    <Input
      key={field}
      label={label}
      rows={3}
      value={draft[field] ?? ""}
      onType={(text) => onChange({ ...draft, [field]: text })}
    />
  );
  return (
    <div class="stack">
      <div class="row end nowrap">
        <Input
          class="title grow"
          label="Name"
          hideLabel
          placeholder="Give them a name"
          value={draft.name}
          onType={(name) => onChange({ ...draft, name })}
        />
        <Input
          class="points-typed"
          label={`${rules.point_name}s`}
          numeric
          placeholder="Usual"
          value={draft.hero_points ?? ""}
          onType={(hero_points) => onChange({ ...draft, hero_points })}
        />
      </div>
      {checked?.problems.sheet && (
        <p class="flag faulty" role="alert">
          {checked.problems.sheet}
        </p>
      )}
      <div class="row">
        {states.map(({ what, words, tag }, index) => (
          <span key={index} class="row tight">
            <span class={tag}>{words}</span>
            <Button class="quiet" label={`Leave out: ${words}`} onTap={() => onChange(mended(draft, what))}>
              ✕
            </Button>
          </span>
        ))}
      </div>
      {doubts.slice(0, DOUBTS_AT_ONCE).map(flag)}
      {doubts.length > DOUBTS_AT_ONCE && (
        <p class="muted small">
          And {doubts.length - DOUBTS_AT_ONCE} more, marked in the source. Settle these to see the next.
        </p>
      )}
      <Sorter draft={draft} onChange={onChange} />
      <Rows {...{ draft, checked, opened, onChange }} onOpen={setOpened} guessed={guessed} />
      <div class="row">
        <Button class="quiet" onTap={() => addRow("")}>
          + Another ability
        </Button>
      </div>
      {written.map(prose)}
      {blank.length > 0 && (
        <More summary={blank.map(([, label]) => label).join(" · ")}>{blank.map(prose)}</More>
      )}
    </div>
  );
}

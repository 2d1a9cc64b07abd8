/** One character as it was read, to be corrected in place. */

import { useState } from "preact/hooks";
import { useAnswer, useView } from "../context";
import { Button, Input, More } from "../parts/controls";
import { afflictions, Rated } from "../parts/marks";
import { Known } from "../sheet/known";
import type { DoubtView } from "../wire";
import { type Draft, mended, nextId, withRow } from "./draft";
import { Flag, type MarkLine, type Settle } from "./flag";
import { type Part, type Standing, singly } from "./reading";
import { Rows } from "./rows";
import { Sorter } from "./sorter";

const DOUBTS_AT_ONCE = 4;
const TYPING_MS = 80;
const PROSE = [
  ["description", "Description, for players"],
  ["notes", "Notes"],
  ["secrets", "Narrator’s secrets"],
] as const;

/** Python works it out as it does a player's page, so that the two cannot differ. */
function AsPlayersSee({ draft, standing }: { draft: Draft; standing: Standing }) {
  const { value: sheet } = useAnswer("as_players_see", { draft, standing }, null, TYPING_MS);
  if (!sheet) return null;
  return (
    <section class="card stack" aria-label="What players will read">
      <Known sheet={sheet} />
      {sheet.abilities.map(({ key, label, note, rating }) => (
        <p key={key}>
          {label} <Rated rating={rating} /> <small class="muted">{note}</small>
        </p>
      ))}
      {sheet.notes && <p class="prose">For their own player alone: {sheet.notes}</p>}
    </section>
  );
}

interface Props {
  draft: Draft;
  part: Part;
  doubts: DoubtView[];
  onChange: Settle;
  onShow(line: number): void;
  onMark?: MarkLine;
}

export function Result({ draft, part, doubts, onChange, onShow, onMark }: Props) {
  const { rules } = useView();
  const { value: checked } = useAnswer("check_draft", { draft }, null, TYPING_MS);
  const [opened, setOpened] = useState<number>();

  const [written] = useState(PROSE.filter(([field]) => draft[field])); // fixed, so that no box moves as it is typed in
  const blank = PROSE.filter((each) => !written.includes(each));
  const guessed = new Set(singly(doubts).map((doubt) => doubt.row));
  const states = checked?.hero ? afflictions(checked.hero) : [];
  const addRow = () => {
    onChange(withRow(draft, { name: "" }));
    setOpened(nextId(draft));
  };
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
      {doubts.slice(0, DOUBTS_AT_ONCE).map((doubt, index) => (
        <Flag key={index} {...{ doubt, draft, onChange, onShow, onMark }} onOpen={setOpened} />
      ))}
      {doubts.length > DOUBTS_AT_ONCE && (
        <p class="muted small">
          And {doubts.length - DOUBTS_AT_ONCE} more, marked in the source. Settle these to see the next.
        </p>
      )}
      <Sorter draft={draft} onChange={onChange} />
      <Rows {...{ draft, checked, opened, onChange }} onOpen={setOpened} guessed={guessed} />
      <div class="row">
        <Button class="quiet" onTap={() => addRow()}>
          + Another ability
        </Button>
      </div>
      {part === "hidden" && <p class="muted small">Players will see nothing until you make them known.</p>}
      {part !== "out" && (
        <More summary={part === "hidden" ? "What they will then read" : "What players will read"}>
          <AsPlayersSee draft={draft} standing={part} />
        </More>
      )}
      {written.map(prose)}
      {blank.length > 0 && (
        <More summary={blank.map(([, label]) => label).join(" · ")}>{blank.map(prose)}</More>
      )}
    </div>
  );
}

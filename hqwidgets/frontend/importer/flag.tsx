/** One doubt, with each way of settling it a tap away. */

import { Button } from "../parts/controls";
import type { DoubtView, Marked } from "../wire";
import { type Draft, nextId, without, withRow } from "./draft";
import { singly } from "./reading";

const SUGGESTIONS_AT_ONCE = 6;
const LONGEST_ABILITY = 60;
const LONGEST_QUOTE = 160;

/** A change to a draft that may settle a doubt, and leave others in its place. */
export type Settle = (draft: Draft, settled?: DoubtView, left?: DoubtView[]) => void;

/** Marks a line of the source, or only the given words from that line on. */
export type MarkLine = (kind: Marked["kind"], line: number, text?: string) => void;

interface Props {
  doubt: DoubtView;
  draft: Draft;
  onChange: Settle;
  onOpen(row: number): void;
  onShow(line: number): void;
  onMark?: MarkLine;
}

export function Flag({ doubt, draft, onChange, onOpen, onShow, onMark }: Props) {
  const { unread, text, line, row, suggestions, names, parts } = doubt;
  const single = !parts.length;
  const isProse = /\n|[.!?]$/.test(text) || text.length > LONGEST_ABILITY;
  const quote = text.replaceAll("\n", " · ");
  const take = (suggestion: (typeof suggestions)[number]) => {
    const others = <T extends Pick<DoubtView, "suggestions">>(each: T) => ({
      ...each,
      suggestions: each.suggestions.filter(({ name }) => name !== suggestion.name),
    });
    const left = { ...others(doubt), parts: parts.map(others) };
    onChange(withRow(draft, suggestion), doubt, left.suggestions.length ? [left] : []);
  };
  // A name that was passed over stands in the description or among the abilities, and now leaves them.
  const rename = (name: string) => {
    const lines = (draft.description ?? "").split("\n").map((each) => (each === name ? draft.name : each));
    onChange({ ...(row === null ? draft : without(draft, row)), name, description: lines.join("\n") }, doubt);
  };
  const makeAbility = () => {
    onChange(withRow(draft, { name: text }), doubt);
    onOpen(nextId(draft));
  };
  const keepAs = (field: "description" | "notes") =>
    onMark
      ? onMark(field, line, text)
      : onChange({ ...draft, [field]: `${draft[field] ?? ""}\n${text}`.trim() }, doubt);
  const kind = unread ? "Not read" : single ? "A guess" : `${parts.length} guesses`;
  return (
    <div class={`flag ${unread ? "faulty" : ""}`}>
      <p class="grow wide">
        <b>{kind}: </b>
        {text && <q>{quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote}</q>}{" "}
        {doubt.message}
      </p>
      <div class="row tight">
        {line > 0 && (
          <Button class="quiet" onTap={() => onShow(line)}>
            Line {line}
          </Button>
        )}
        {names.map((name) => (
          <Button key={name} onTap={() => rename(name)}>
            Name: {name}
          </Button>
        ))}
        {suggestions.slice(0, SUGGESTIONS_AT_ONCE).map((suggestion, index) => (
          <Button
            key={index}
            label={`Add ${suggestion.name} ${suggestion.rating}`}
            onTap={() => take(suggestion)}
          >
            + {suggestion.name} {suggestion.rating}
          </Button>
        ))}
        {!single && <Button onTap={() => onChange(draft, doubt, singly([doubt]))}>One by one</Button>}
        {single && row !== null && <Button onTap={() => onOpen(row)}>Correct it</Button>}
        {single && doubt.may_start && onMark && (
          <Button onTap={() => onMark("character", line)}>Another character</Button>
        )}
        {unread && line > 0 && !isProse && <Button onTap={makeAbility}>Make an ability</Button>}
        {unread && line > 0 && <Button onTap={() => keepAs("notes")}>Keep as a note</Button>}
        {unread && line > 0 && isProse && (
          <Button onTap={() => keepAs("description")}>Keep as description</Button>
        )}
        <Button onTap={() => onChange(draft, doubt)}>{unread ? "Leave out" : "Looks right"}</Button>
      </div>
    </div>
  );
}

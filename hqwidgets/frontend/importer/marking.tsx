/** Putting a reading right by saying what some words of the source are. */
import { Button, Menu } from "../parts/controls";
import type { Marked } from "../wire";
import { linesOf, type Review } from "./reading";
import type { Selected } from "./source";

const LINES_OFFERED = 300;
const LONGEST_OFFER = 40;
const CONTEXT = 60;

/** A mark on the source from one place to another, or on whole lines. */
export function markOn(
  source: string,
  kind: Marked["kind"],
  { first, last, from = 0, to }: Selected,
): Marked {
  const lines = linesOf(source);
  const above = [
    ...lines.slice(Math.max(0, first - 1 - CONTEXT), first - 1),
    lines[first - 1]?.slice(0, from),
  ];
  const chosen = lines.slice(first - 1, last);
  const words = [...chosen.slice(0, -1), chosen.at(-1)?.slice(0, to)].join("\n").slice(from);
  return { kind, words, before: above.join("\n").slice(-CONTEXT) };
}

interface Props {
  review: Review;
  at: number;
  selected?: Selected;
  onMark(marks: Marked[]): void;
  onHide(at: number): void;
}

export function Marking({ review, at, selected, onMark, onHide }: Props) {
  const { source, starts, marks, read, drafts } = review;
  const mark = (kind: Marked["kind"], place: Selected, owner?: string) =>
    onMark([...marks, { ...markOn(source, kind, place), owner }]);
  if (selected) {
    const named = starts.findIndex((line) => selected.first <= line && line < selected.last);
    return (
      <fieldset class="prompt row tight" aria-label="The selected words are">
        <q class="selected">{markOn(source, "secret", selected).words}</q>
        <Button onTap={() => mark("character", selected)}>A character</Button>
        <Menu
          label="Abilities of"
          prompt="Abilities of…"
          options={drafts.map(({ name }, index) => [String(index), name || "No name"] as const)}
          onPick={(index) => mark("abilities", selected, read[Number(index)]?.name)}
        />
        <Button onTap={() => (named < 0 ? mark("secret", selected) : onHide(named))}>Secret</Button>
        <Button onTap={() => mark("out", selected)}>Leave out</Button>
      </fieldset>
    );
  }
  const [first = 1, next] = [starts[at], starts[at + 1]];
  // Selecting needs a pointer, so the commonest mark has a menu too.
  const offers = linesOf(source)
    .slice(first, Math.min(first + LINES_OFFERED, (next ?? Number.POSITIVE_INFINITY) - 1))
    .map((text, index) => [String(first + 1 + index), text.trim().slice(0, LONGEST_OFFER)] as const)
    .filter(([, text]) => /\p{L}/u.test(text))
    .map(([line, text]) => [line, `${line}: ${text}`] as const);
  return (
    <div class="row tight">
      <span class="muted small">Select any words above to say what they are.</span>
      {starts.length > 0 && offers.length > 0 && (
        <Menu
          label="Another character starts at"
          prompt="Another character starts at…"
          options={offers}
          onPick={(line) => mark("character", { first: Number(line), last: Number(line) })}
        />
      )}
      {at > 0 && starts.length > 0 && (
        <Button onTap={() => mark("same", { first, last: first })}>
          Join to {drafts[at - 1]?.name || "the one before"}
        </Button>
      )}
      {marks.length > 0 && (
        <Button class="quiet" onTap={() => onMark(marks.slice(0, -1))}>
          Take back the last mark
        </Button>
      )}
    </div>
  );
}

/** Mending where one character ends and the next begins, by reading their lines again. */
import { useMemo, useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Dialog, Menu } from "../parts/controls";
import { type Review, runOf, spliced } from "./reading";

const LINES_OFFERED = 300;
const LONGEST_OFFER = 40;

/** `count` characters from `from` become one for each of `starts`. */
interface Division {
  from: number;
  count: number;
  starts: number[];
}

/** The lines of a character at which another could start. */
function offersOf(review: Review, at: number) {
  const { first, lines } = runOf(review, at, 1);
  return lines
    .map((text, index) => [String(first + index), text.trim().slice(0, LONGEST_OFFER)] as const)
    .filter(([, text]) => /\p{L}/u.test(text))
    .slice(1, LINES_OFFERED)
    .map(([line, text]) => [line, `${line}: ${text}`] as const);
}

export function useDividing(review: Review, at: number, onDivided: (review: Review, at: number) => void) {
  const link = useLink();
  const [held, setHeld] = useState<Division>();
  const divide = async ({ from, count, starts }: Division) => {
    setHeld(undefined);
    const { first, lines } = runOf(review, from, count);
    const args = { text: lines.join("\n"), starts: starts.map((line) => line - first + 1) };
    const fresh = await link.ask("read_pasted", args);
    if (fresh) onDivided(spliced(review, from, count, fresh), from + fresh.drafts.length - 1);
  };
  const begin = (from: number, count: number, ...later: number[]) => {
    const division = { from, count, starts: [review.starts[from] ?? 1, ...later] };
    const text = (drafts: Review["drafts"]) => JSON.stringify(drafts.slice(from, from + count));
    return text(review.drafts) === text(review.read) ? divide(division) : setHeld(division);
  };
  // Not at every keystroke, since it goes through the whole source.
  const offers = useMemo(() => offersOf(review, at), [review.source, review.starts, at]);
  if (!review.starts.length) return {};

  const split = (line: number) => begin(at, 1, line);
  const controls = (
    <div class="row">
      {offers.length > 0 && (
        <Menu
          label="Another character starts at"
          prompt="Another character starts at…"
          options={offers}
          onPick={(line) => split(Number(line))}
        />
      )}
      {at > 0 && (
        <Button onTap={() => begin(at - 1, 2)}>
          Join to {review.drafts[at - 1]?.name || "the one before"}
        </Button>
      )}
      {held && (
        <Dialog title="Read these lines again?" onClose={() => setHeld(undefined)}>
          <p>That drops the corrections that you have made to them.</p>
          <Button class="primary" onTap={() => divide(held)}>
            Read them again
          </Button>
        </Dialog>
      )}
    </div>
  );
  return { split, controls };
}

/** Importing: paste or drop, choose from a book, and review. */

import { useState } from "preact/hooks";
import { useLink } from "../context";
import type { Link } from "../link";
import { Button } from "../parts/controls";
import { useDraft } from "../parts/memory";
import type { OnAdded } from "./adding";
import { reviewOf } from "./carrying";
import { Intake } from "./intake";
import { type Book, Pages } from "./pages";
import type { Reading, Review } from "./reading";
import { Reviewing } from "./reviewing";

/** The PDF under review. It is too large to keep on the device, so a reload forgets it. */
const books = new WeakMap<Link, Book | undefined>();

export function Importer({ onAdded }: { onAdded: OnAdded }) {
  const link = useLink();
  const [text, setText] = useDraft("pasted", "");
  const [review, setReview] = useDraft<Review | null>("marked review", null);
  const [editing, setEditing] = useDraft("editing", false);
  const [paging, setPaging] = useState(false);
  const book = books.get(link);
  const clear = () => {
    setReview(null);
    setText("");
  };
  const begin = async (reading: Reading, file?: string, from?: Book) => {
    const marks = reading.starts.length || !file ? (review?.marks ?? []) : [];
    // The reading without its marks is never shown, since it has the secrets among the description.
    const marked_in = from ? null : review?.source;
    const asked = { text: reading.source, marks, marked_in };
    const marked = marks.length ? await link.ask("read_pasted", asked) : { ...reading, marks: review?.marks };
    if (!marked) return;
    // A document's text is read again as a paste is, which would make heroes of its foes.
    const isHidden = marks.length > 0 && reading.standings.includes("hidden") && Boolean(file);
    const standings = marked.standings.map((each) => (isHidden && each === "hero" ? "hidden" : each));
    const next = reviewOf({ ...marked, standings }, review);
    books.set(link, from);
    setReview({ ...next, file });
    setEditing(false);
  };
  if (review && book && paging) {
    const done = async (reading?: Reading) => {
      if (reading) await begin(reading, review.file, book);
      setPaging(false);
    };
    return <Pages book={book} onDone={done} />;
  }
  if (!review || editing) {
    return (
      <div class="stack">
        {review && (
          <p class="flag row spread">
            Your corrections are kept.
            <Button onTap={() => setEditing(false)}>Back to the corrections</Button>
          </p>
        )}
        <Intake text={text} onType={setText} onRead={begin} />
      </div>
    );
  }
  const finish: OnAdded = (names, keys) => {
    clear();
    onAdded(names, keys);
  };
  return (
    <Reviewing
      review={review}
      onChange={setReview}
      onEdit={() => {
        if (review.file) setText(review.source);
        setEditing(true);
      }}
      onPages={book && (() => setPaging(true))}
      onClear={clear}
      onAdded={finish}
    />
  );
}

/** Importing: paste or drop, see the source beside the result, and add. */

import { useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Choice, Menu } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { listed, plural } from "../parts/words";
import { type OnAdded, useAdding } from "./adding";
import { useDividing } from "./dividing";
import { abilityCount, type Draft, type Stuck } from "./draft";
import type { Settle } from "./flag";
import { Intake } from "./intake";
import { type Part, type Reading, type Review, reviewOf } from "./reading";
import { Result } from "./result";
import { Source } from "./source";

/** How each part is named: as a choice, and after a number or a name. */
const PARTS: Record<Part, [string, string]> = {
  hero: ["A hero", "hero"],
  hidden: ["Hidden", "hidden"],
  known: ["Known to the heroes", "known"],
  community: ["A community", "community"],
  retired: ["Retired", "retired"],
  out: ["Leave out", "left out"],
};
const choices = (...parts: Part[]) => parts.map((each) => [each, PARTS[each][0]] as const);
const OTHER_PARTS = choices("known", "community", "retired");
const ALL_PARTS = choices(...(Object.keys(PARTS) as Part[]));
const NAMES_AS_BUTTONS = 8;
const LONGEST_NAME = 24;

const put = <T,>(list: T[], at: number, value: T) => list.map((old, index) => (index === at ? value : old));

export function Importer({ onAdded }: { onAdded: OnAdded }) {
  const [text, setText] = useDraft("pasted", "");
  const [review, setReview] = useDraft<Review | null>("review", null);
  const [editing, setEditing] = useDraft("editing", false);
  const clear = () => {
    setReview(null);
    setText("");
  };
  if (!review || editing) {
    const begin = (reading: Reading, file?: string) => {
      setReview({ ...reviewOf(reading, review), file });
      setEditing(false);
    };
    const corrected = review?.drafts.some(
      (each, index) => JSON.stringify(each) !== JSON.stringify(review.read[index]),
    );
    return (
      <div class="stack">
        {corrected && (
          <p class="flag row spread">
            Changing a character’s text drops your corrections to that character. The others keep theirs.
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
      onClear={clear}
      onAdded={finish}
    />
  );
}

interface Props {
  review: Review;
  onChange(review: Review): void;
  onClear(): void;
  onEdit(): void;
  onAdded: OnAdded;
}

function Reviewing({ review, onChange, onEdit, onClear, onAdded }: Props) {
  const { drafts, doubts, parts, file } = review;
  const [at, setAt] = useState(0);
  const [lit, setLit] = useState(doubts[0]?.line);
  const [stuck, setStuck] = useState<Stuck>();
  const { add, question } = useAdding({
    onAdded,
    onStuck(found) {
      setStuck(found);
      setAt(Math.max(0, drafts.indexOf(found.draft)));
    },
  });
  const { split, controls } = useDividing(review, at, (divided, to) => {
    onChange(divided);
    setAt(to);
    setLit(divided.starts[to]);
  });
  const draft = drafts[at] as Draft;
  const several = drafts.length > 1;
  const doubtsOf = (index: number) => doubts.filter((doubt) => (doubt.character ?? index) === index);
  const correct: Settle = (corrected, settled, left = []) =>
    onChange({
      ...review,
      drafts: put(drafts, at, corrected),
      doubts: doubts.flatMap((each) => (each === settled ? left : each)),
    });
  const turnTo = (index: number) => {
    setAt(index);
    setLit(review.starts[index] ?? lit);
  };
  const addAs = (chosen: Part[]) =>
    add(
      drafts.flatMap((each, index) => {
        const standing = chosen[index];
        return standing === "out" ? [] : { draft: each, standing };
      }),
    );
  const abilities = abilityCount(drafts.reduce((sum, each) => sum + each.rows.length, 0));
  return (
    <section class="card stack importing" aria-label="Import">
      <div class="row spread">
        <p role="status">
          <b>Read {several ? `${drafts.length} characters and ${abilities}` : abilities}.</b>{" "}
          <span class="muted">
            {doubts.length ? `${plural(doubts.length, "doubt")} to look at.` : "No doubts."} Tap an ability to
            correct it.
          </span>
        </p>
        <div class="row tight">
          {(!file || review.starts.length > 0) && (
            <Button class="quiet" onTap={onEdit}>
              Edit the text
            </Button>
          )}
          <Button class="quiet" onTap={onClear}>
            Start again
          </Button>
        </div>
      </div>
      {review.restorable !== undefined && (
        <WholeCampaign review={review} onRestored={() => onAdded([], [])} />
      )}
      {several && <Names review={review} at={at} onPick={turnTo} />}
      <div class="beside">
        <div class="stack">
          <span class="muted small">
            {file ? `From ${file}` : "What you pasted"}
            {review.encoding && review.encoding !== "ascii" && `, read as ${review.encoding}`}
          </span>
          <Source source={review.source} doubts={doubts} lit={lit} />
          {controls}
        </div>
        <Result
          key={`${at} of ${drafts.length}`}
          onSplit={split}
          draft={draft}
          doubts={doubtsOf(at)}
          onChange={correct}
          onShow={setLit}
        />
      </div>
      <div class="prompt last-step row spread">
        {stuck?.draft === draft && <p role="alert">Nothing was added. {stuck.problem}</p>}
        {several ? (
          <AddSeveral review={review} at={at} onChange={onChange} onAdd={addAs} />
        ) : (
          <div class="row grow">
            <Button class={parts[0] === "hero" ? "primary" : ""} onTap={() => addAs(["hero"])}>
              Add as a hero
            </Button>
            <Button class={parts[0] === "hidden" ? "primary" : ""} onTap={() => addAs(["hidden"])}>
              Add hidden
            </Button>
            {OTHER_PARTS.filter(([part]) => part === parts[0]).map(([part, words]) => (
              <Button key={part} class="primary" onTap={() => addAs([part])}>
                Add as {words.toLowerCase()}
              </Button>
            ))}
            <Menu
              label="Add with another standing"
              prompt="Other…"
              options={OTHER_PARTS}
              onPick={(part) => addAs([part as Part])}
            />
          </div>
        )}
      </div>
      {question}
    </section>
  );
}

function WholeCampaign({ review: { exported }, onRestored }: { review: Review; onRestored(): void }) {
  const link = useLink();
  const restore = async () => exported && (await link.do("restore", { exported })) && onRestored();
  return (
    <div class="prompt stack">
      <p>
        <b>This is a whole campaign,</b> with its scenes, contests, rules and chronicle. Adding the characters
        below brings none of those.
      </p>
      {exported ? (
        <div class="row">
          <Button class="primary" onTap={restore}>
            Restore the whole campaign
          </Button>
        </div>
      ) : (
        <p>
          It can be restored only into a new campaign, so that nothing here is lost. Tap ▾ beside the
          campaign’s title on the served page, and restore it there.
        </p>
      )}
    </div>
  );
}

function Names({ review, at, onPick }: { review: Review; at: number; onPick(at: number): void }) {
  const doubtful = new Set(review.doubts.map((doubt) => doubt.character));
  const options = review.drafts.map(({ name }, index) => {
    const chosen = review.parts[index] ?? "hero";
    const part = chosen === "hero" ? "" : ` · ${PARTS[chosen][1]}`;
    const short = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    return [
      String(index),
      `${short || "No name"}${part}${doubtful.has(index) ? " · in doubt" : ""}`,
    ] as const;
  });
  const Picker = options.length > NAMES_AS_BUTTONS ? Menu : Choice<string>;
  return (
    <Picker
      label="Character"
      hideLabel
      value={String(at)}
      options={options}
      onPick={(to) => onPick(Number(to))}
    />
  );
}

function AddSeveral(props: Pick<Props, "review" | "onChange"> & { at: number; onAdd(parts: Part[]): void }) {
  const { review, at, onChange, onAdd } = props;
  const { parts, drafts } = review;
  const words = (Object.keys(PARTS) as Part[]).flatMap((part) => {
    const count = part === "out" ? 0 : parts.filter((each) => each === part).length;
    const word =
      (count > 1 && { hero: "heroes", community: "communities" }[part as string]) || PARTS[part][1];
    return count ? `${count} ${word}` : [];
  });
  const pick = (part: string) => onChange({ ...review, parts: put(parts, at, part as Part) });
  return (
    <>
      <div class="row standing">
        <Menu
          label={`Add ${drafts[at]?.name || "this one"} as`}
          value={parts[at] ?? "hero"}
          options={ALL_PARTS}
          onPick={pick}
        />
      </div>
      <div class="row">
        <Button class="primary" disabled={!words.length} onTap={() => onAdd(parts)}>
          Add {listed(words) || "nobody"}
        </Button>
        {parts.includes("hero") && (
          <Button onTap={() => onAdd(parts.map((part) => (part === "hero" ? "hidden" : part)))}>
            Add all hidden
          </Button>
        )}
      </div>
    </>
  );
}

/** The source beside the result, to be put right and added. */

import { useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Choice, Dialog, Menu } from "../parts/controls";
import { listed, plural } from "../parts/words";
import type { Marked } from "../wire";
import { type OnAdded, useAdding } from "./adding";
import { doubtKey, isCorrected, reviewed, reviewOf } from "./carrying";
import { abilityCount, type Draft, type Stuck } from "./draft";
import type { MarkLine, Settle } from "./flag";
import { Marking, markOn } from "./marking";
import { linesOf, type Part, type Review, type Standing, singly } from "./reading";
import { Result } from "./result";
import { type Selected, Source } from "./source";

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

interface Props {
  review: Review;
  onChange(review: Review): void;
  onClear(): void;
  onEdit(): void;
  onPages?(): void;
  onAdded: OnAdded;
}

export function Reviewing({ review, onChange, onEdit, onPages, onClear, onAdded }: Props) {
  const link = useLink();
  const { drafts, doubts, parts, file } = review;
  const [picked, setAt] = useState(0);
  const at = Math.min(picked, drafts.length - 1);
  const [selected, setSelected] = useState<Selected>();
  const [clearing, setClearing] = useState(false);
  const [lit, setLit] = useState(doubts[0]?.line);
  const [stuck, setStuck] = useState<Stuck>();
  const { add, question } = useAdding({
    onAdded,
    onStuck(found) {
      setStuck(found);
      setAt(Math.max(0, drafts.indexOf(found.draft)));
    },
  });
  const secrets = review.marks.filter((each) => each.kind === "secret").map((each) => each.words);
  const markable = review.starts.length + review.marks.length > 0;
  const mark = async (marks: Marked[]) => {
    const reading = await link.ask("read_pasted", { text: review.source, marks });
    if (!reading) return;
    const next = { ...reviewOf(reading, review), file };
    const changed = (each: Draft, index: number) =>
      JSON.stringify(each) !== JSON.stringify(review.read[index]);
    const added = Number(next.read.length > drafts.length && marks.at(-1)?.kind === "character");
    const fresh = next.read.findIndex(({ name }) => !review.read.some((each) => each.name === name));
    const to = added && fresh >= 0 ? fresh : next.read.findIndex(changed);
    onChange(next);
    setSelected(undefined);
    getSelection()?.removeAllRanges();
    if (to >= 0) setAt(to);
  };
  const markLine: MarkLine = (kind, line, text = "") => {
    const lines = { first: line, last: line + text.split("\n").length - 1 };
    const from = linesOf(review.source)[line - 1]?.indexOf(text) ?? -1;
    const part = text && from >= 0 && { from, to: from + text.length };
    mark([...review.marks, markOn(review.source, kind, { ...lines, ...part })]);
  };
  const turn = () => {
    const { source, read, standings, encoding, starts } = review;
    const back = { source, drafts: read, standings: standings as Standing[], encoding, starts, doubts };
    if (review.turned) onChange({ ...reviewOf(review.turned, null), file, turned: back });
  };
  const hide = (index: number) => {
    onChange({ ...review, parts: put(parts, index, "hidden") });
    setSelected(undefined);
    setAt(index);
  };
  const worked = review.marks.length + review.settled.length > 0 || reviewed(review).some(isCorrected);
  const draft = drafts[at] as Draft;
  const several = drafts.length > 1;
  const doubtsOf = (index: number) => doubts.filter((doubt) => (doubt.character ?? index) === index);
  const correct: Settle = (corrected, settled, left = []) =>
    onChange({
      ...review,
      drafts: put(drafts, at, corrected),
      settled: [...review.settled, ...(settled && !left.length ? singly([settled]).map(doubtKey) : [])],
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
        const unchosen = standing === "hidden" && review.standings[index] === "hidden";
        return standing === "out" ? [] : { draft: each, standing, unchosen };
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
          {onPages && (
            <Button class="quiet" onTap={onPages}>
              Choose other pages
            </Button>
          )}
          {(!file || markable) && (
            <Button class="quiet" onTap={onEdit}>
              Edit the text
            </Button>
          )}
          <Button class="quiet" onTap={() => (worked ? setClearing(true) : onClear())}>
            Start again
          </Button>
        </div>
      </div>
      {review.restorable !== undefined && (
        <WholeCampaign review={review} onRestored={() => onAdded([], [])} />
      )}
      {review.turned && (
        <div class="row">
          <Button onTap={turn}>Turn the table: swap its rows and columns</Button>
        </div>
      )}
      {several && <Names review={review} at={at} onPick={turnTo} />}
      <div class="beside">
        <div class="stack">
          <span class="muted small">
            {file ? `From ${file}` : "What you pasted"}
            {review.encoding && review.encoding !== "ascii" && `, read as ${review.encoding}`}
          </span>
          <Source source={review.source} doubts={doubts} lit={lit} secrets={secrets} onSelect={setSelected} />
          {markable ? (
            <Marking {...{ review, at, selected }} onMark={mark} onHide={hide} />
          ) : (
            <span class="muted small">
              Words cannot be marked where there is a table of several characters, or JSON. To mark a
              write-up, bring it by itself.
            </span>
          )}
        </div>
        <Result
          key={`${at} of ${drafts.length} ${review.marks.length}`}
          onMark={markable ? markLine : undefined}
          part={parts[at] ?? "hero"}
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
      {clearing && (
        <Dialog title="Start again?" onClose={() => setClearing(false)}>
          <p>That drops the corrections that you have made.</p>
          <Button class="primary" onTap={onClear}>
            Drop them
          </Button>
        </Dialog>
      )}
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

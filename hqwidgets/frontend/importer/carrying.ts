/** Carries the Narrator's corrections over to a fresh reading, after an edit, a mark or a change of pages. */
import { folded } from "../parts/words";
import type { DoubtView } from "../wire";
import { type Draft, nextId, type Row } from "./draft";
import { type Corrected, type Reading, type Review, singly } from "./reading";

const PROSE = ["description", "notes", "secrets"] as const;

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const keyOf = (row: Row) => folded(`${row.follower ?? ""}: ${row.name}`);
export const doubtKey = ({ message, text }: DoubtView) => `${message} ${text}`;

/** A field keeps its correction, unless the text has changed it since. */
function fields<T extends object>(read: T, corrected: T, fresh: T): T {
  const kept = (Object.keys(corrected) as (keyof T)[]).filter((key) => same(read[key], fresh[key]));
  return { ...fresh, ...Object.fromEntries(kept.map((key) => [key, corrected[key]])) };
}

function prose(...texts: (string | undefined)[]) {
  const [read = [], corrected = [], fresh = []] = texts.map((each) => (each ? each.split("\n") : []));
  const kept = corrected.filter((line) => fresh.includes(line) || !read.includes(line));
  return [...kept, ...fresh.filter((line) => !read.includes(line) && !kept.includes(line))].join("\n");
}

/** A text typed over one that has since given up words to the secrets may hold them, in any wording. */
function sealed(carried: Draft, { read, draft }: Corrected, fresh: Draft): Draft {
  if ((fresh.secrets ?? "") === (read.secrets ?? "")) return carried;
  const moved: string[] = [];
  const open = (was = "", typed = "", now = "", kept = "") => {
    if (was === now || was === typed) return kept;
    moved.push(...typed.split("\n").filter((line) => !was.split("\n").includes(line)));
    return now;
  };
  const [description, notes] = (["description", "notes"] as const).map((field) =>
    open(read[field], draft[field], fresh[field], carried[field]),
  );
  return { ...carried, description, notes, secrets: [carried.secrets, ...moved].filter(Boolean).join("\n") };
}

function merged(corrected: Corrected, fresh: Draft): Draft {
  const { read, draft } = corrected;
  if (same(read, draft)) return fresh;
  const [now, was] = [new Map(fresh.rows.map((row) => [keyOf(row), row.id])), new Map<number, Row>()];
  for (const row of read.rows) was.set(row.id, row);
  const renumbered = (row: Row) => {
    const idOf = (id: number) => {
      const old = was.get(id);
      return old ? (now.get(keyOf(old)) ?? -1) : id + nextId(fresh);
    };
    return { ...row, id: idOf(row.id), under: row.under == null ? null : idOf(row.under) };
  };
  const [before, after] = [read, draft].map(
    ({ rows }) => new Map(rows.map(renumbered).map((row) => [row.id, row])),
  );
  const rows = fresh.rows.flatMap((row) => {
    const [old, typed] = [before?.get(row.id), after?.get(row.id)];
    return old ? (typed ? fields(old, typed, row) : []) : row;
  });
  rows.push(...draft.rows.filter((row) => !was.has(row.id) && !now.has(keyOf(row))).map(renumbered));
  const ids = new Set(rows.map((row) => row.id));
  const carried = {
    ...fields(read, draft, fresh),
    ...Object.fromEntries(PROSE.map((each) => [each, prose(read[each], draft[each], fresh[each])])),
    rows: rows.map((row) => (row.under == null || ids.has(row.under) ? row : { ...row, under: null })),
  };
  return sealed(carried, corrected, fresh);
}

export const isCorrected = ({ read, draft, standing, part }: Corrected) =>
  part !== standing || !same(read, draft);

/** Everyone who has been under review, on these pages or others. */
export const reviewed = (review: Review): Corrected[] => [
  ...review.read.map((read, at) => ({
    read,
    draft: review.drafts[at] ?? read,
    standing: review.standings[at] ?? "hero",
    part: review.parts[at] ?? "hero",
  })),
  ...review.shelved,
];

const ALIKE: ((a: Draft, b: Draft) => boolean)[] = [
  (a, b) => a.name === b.name && same(a, b),
  (a, b) => a.name === b.name,
  (a, b) => 2 * a.rows.filter((row) => b.rows.some((each) => each.name === row.name)).length > a.rows.length,
];

export function reviewOf(reading: Reading, before: Review | null): Review {
  const [left, found] = [new Set(before ? reviewed(before) : []), [] as (Corrected | undefined)[]];
  for (const alike of ALIKE)
    for (const [at, fresh] of reading.drafts.entries()) {
      found[at] ??= [...left].find(({ read }) => alike(read, fresh));
      left.delete(found[at] as Corrected);
    }
  // A document's text is read again as a paste is, which must not bring anyone out of hiding.
  const hidden = (at: number) =>
    (found[at] ? [found[at]] : [...(before ? reviewed(before) : [])]).some((x) => x.standing === "hidden");
  const standings = reading.standings.map((each, at) => (each === "hero" && hidden(at) ? "hidden" : each));
  const settled = before?.settled ?? [];
  const open = (doubt: DoubtView) => !settled.includes(doubtKey(doubt));
  return {
    ...reading,
    standings,
    read: reading.drafts,
    drafts: reading.drafts.map((each, at) => (found[at] ? merged(found[at], each) : each)),
    parts: standings.map((each, at) =>
      found[at] && found[at].part !== found[at].standing ? found[at].part : each,
    ),
    doubts: reading.doubts.flatMap((each) =>
      singly([each]).every(open) ? each : singly([each]).filter(open),
    ),
    settled,
    marks: reading.marks ?? before?.marks ?? [],
    shelved: [...left].filter(isCorrected),
  };
}

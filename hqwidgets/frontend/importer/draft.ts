/** A sheet that is still on the page, and the edits made to it. */

import { folded, signed } from "../parts/words";
import type { AbilityView, CheckedDraft, Draft as SavedDraft, Row as SavedRow } from "../wire";

/** Its `phrase` is the words of the description that it was marked in. */
export type Row = SavedRow & { phrase?: string };

/** Edits copy a draft whole, so that what the page does not show still goes back as it came. */
export type Draft = Omit<SavedDraft, "rows"> & { rows: Row[] };

export interface DraftProps {
  draft: Draft;
  onChange(draft: Draft): void;
}

/** A draft that could not be added, and the first reason why. */
export interface Stuck {
  draft: Draft;
  problem: string;
}

export const stuckOn = (draft: Draft, { problems }: CheckedDraft): Stuck => ({
  draft,
  problem: Object.values(problems)[0] ?? "",
});

export const nextId = (draft: Draft) => 1 + Math.max(-1, ...draft.rows.map((row) => row.id));

export const withRow = (draft: Draft, row: Omit<Row, "id">): Draft => ({
  ...draft,
  rows: [...draft.rows, { ...row, id: nextId(draft) }],
});

export const rowOf = (draft: Draft, label: string) =>
  draft.rows.find(({ name, follower }) => folded(follower ? `${follower}: ${name}` : name) === folded(label));

/** With abilities from a sheet, at the ratings that they have there. */
export function withAbilities(draft: Draft, abilities: AbilityView[]): Draft {
  const keywordsFirst = [...abilities].sort(
    (a, b) => Number(Boolean(a.keyword)) - Number(Boolean(b.keyword)),
  );
  return keywordsFirst.reduce(
    (sofar, { key, label, figure, rating, bonus, keyword, about, raised, ...rest }) => {
      const under = keyword ? rowOf(sofar, keyword)?.id : undefined;
      const breakout = under !== undefined && bonus !== undefined && signed(bonus);
      return withRow(sofar, { ...rest, under, rating: breakout || rating?.written });
    },
    draft,
  );
}

export const withChanged = (draft: Draft, id: number, changes: Partial<Row>): Draft => ({
  ...draft,
  rows: draft.rows.map((row) => (row.id === id ? { ...row, ...changes } : row)),
});

/** Those under a keyword that goes stand alone, at the `totals` given or else at none. */
export function without(draft: Draft, id: number, totals: CheckedDraft["ratings"] = {}): Draft {
  const freed = (row: Row) => ({ ...row, under: null, rating: totals[row.id]?.written ?? "" });
  const rows = draft.rows.filter((row) => row.id !== id).map((row) => (row.under === id ? freed(row) : row));
  return { ...draft, rows };
}

/** Without a condition, a downgrade or being "out of play", by the name that a sheet mends it by. */
export const mended = (draft: Draft, what: string): Draft => ({
  ...draft,
  conditions: draft.conditions?.filter((each) => each.name !== what),
  downgraded: draft.downgraded?.filter((each) => each !== what),
  out_of_play: draft.out_of_play && what !== "out of play",
});

/** The rows under their headings, each keyword followed by those under it. */
export function arranged(rows: Row[]): [string, Row[]][] {
  const under = new Map<number, Row[]>();
  for (const row of rows) if (row.under != null) under.set(row.under, [...(under.get(row.under) ?? []), row]);
  const groups = new Map<string, Row[]>(["Keywords", "Abilities", "Flaws"].map((heading) => [heading, []]));
  for (const row of rows.filter((each) => each.under == null)) {
    const own = row.flaw ? "Flaws" : row.section || (row.is_keyword ? "Keywords" : "Abilities");
    const heading = row.follower?.trim() ? `Follower: ${row.follower.trim()}` : own;
    if (!groups.has(heading)) groups.set(heading, []);
    groups.get(heading)?.push(row, ...(under.get(row.id) ?? []));
  }
  return [...groups].filter(([, members]) => members.length);
}

export const abilityCount = (count: number) => `${count} ${count === 1 ? "ability" : "abilities"}`;

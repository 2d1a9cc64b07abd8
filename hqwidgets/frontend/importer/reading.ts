/** What Python read from a text or file, and that reading under review. */
import type { DoubtView, PartView, ReadingView } from "../wire";
import type { Draft } from "./draft";

export type Reading = ReadingView & {
  /** The text of a whole campaign's export, to restore. */
  exported?: string;
};

export type Standing = ReadingView["standings"][number];
export type Part = Standing | "out";

export type Review = Omit<Reading, "standings"> & {
  file?: string;
  parts: Part[];
  /** The drafts before any correction. */
  read: Draft[];
};

export const linesOf = (source: string) => source.trimEnd().split(/\r\n|\r|\n/);

/** Each doubt by itself, where several came as one. */
export const singly = (doubts: DoubtView[]): DoubtView[] =>
  doubts.flatMap((doubt) =>
    doubt.parts.length ? doubt.parts.map((part) => ({ ...part, parts: [] })) : doubt,
  );

function moved(doubt: DoubtView, characters: number, lines = 0): DoubtView {
  const move = (part: PartView) => ({
    ...part,
    line: part.line && part.line + lines,
    character: part.character === null ? null : part.character + characters,
  });
  return { ...move(doubt), parts: doubt.parts.map(move) };
}

/** Two readings as one, with an empty line between their sources. */
export function joined(first: Reading, next: Reading): Reading {
  const above = [...linesOf(first.source), ""];
  const inTurn = first.starts.length && next.starts.length;
  return {
    source: [...above, next.source].join("\n"),
    drafts: [...first.drafts, ...next.drafts],
    standings: [...first.standings, ...next.standings],
    encoding: first.encoding === next.encoding ? first.encoding : null,
    starts: inTurn ? [...first.starts, ...next.starts.map((line) => line + above.length)] : [],
    doubts: [...first.doubts, ...next.doubts.map((each) => moved(each, first.drafts.length, above.length))],
  };
}

/** A character who reads as they did `before` keeps what was corrected and chosen for them. */
export function reviewOf({ standings, ...reading }: Reading, before: Review | null): Review {
  const places = new Map(before?.read.map((each, index) => [JSON.stringify(each), index]));
  const was = reading.drafts.map((each) => places.get(JSON.stringify(each)) ?? -1);
  return {
    ...reading,
    read: reading.drafts,
    drafts: reading.drafts.map((each, index) => before?.drafts[was[index] ?? -1] ?? each),
    parts: standings.map((each, index) => before?.parts[was[index] ?? -1] ?? each),
  };
}

/** The lines of `count` characters from `at`, and the number of the first. */
export function runOf({ source, starts }: Review, at: number, count: number) {
  const [first = 1, next] = [starts[at], starts[at + count]];
  return { first, lines: linesOf(source).slice(first - 1, next && next - 1) };
}

/** With a fresh reading of those lines in place of the characters that they were read as. */
export function spliced(review: Review, at: number, count: number, fresh: Reading): Review {
  const { first, lines } = runOf(review, at, count);
  const put = <T>(list: T[], middle: T[]) => [...list.slice(0, at), ...middle, ...list.slice(at + count)];
  const starts = fresh.starts.map((line) => line + first - 1);
  const parts = fresh.standings.map((each) => (each === "hero" ? (review.parts[at] ?? each) : each));
  const above = review.doubts.filter(({ line }) => line < first);
  const below = review.doubts.filter(({ line }) => line >= first + lines.length);
  return {
    ...review,
    read: put(review.read, fresh.drafts),
    drafts: put(review.drafts, fresh.drafts),
    parts: put(review.parts, parts),
    starts: starts.length ? put(review.starts, starts) : [],
    doubts: [
      ...above,
      ...fresh.doubts.map((each) => moved(each, at, first - 1)),
      ...below.map((each) => moved(each, fresh.drafts.length - count)),
    ],
  };
}

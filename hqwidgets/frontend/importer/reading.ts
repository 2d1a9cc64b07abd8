/** What Python read from a text or file, and that reading under review. */
import type { DoubtView, Marked, PartView, ReadingView } from "../wire";
import type { Draft } from "./draft";

export type Standing = ReadingView["standings"][number];
export type Part = Standing | "out";

export type Reading = Omit<ReadingView, "standings"> & {
  standings: Part[];
  /** The text of a whole campaign's export, to restore. */
  exported?: string;
};

/** One character, as read and as corrected. */
export interface Corrected {
  read: Draft;
  draft: Draft;
  standing: Part;
  part: Part;
}

export type Review = Reading & {
  file?: string;
  parts: Part[];
  /** The drafts before any correction. */
  read: Draft[];
  marks: Marked[];
  /** The doubts that have been dealt with, which a fresh reading must not bring back. */
  settled: string[];
  /** The corrections to those who are not in the text just now. */
  shelved: Corrected[];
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

/** What Python read from a text or file. */
import type { Doubt, Draft } from "./draft";

export interface Reading {
  source: string;
  drafts: Draft[];
  hidden: boolean[];
  doubts: Doubt[];
}

export const linesOf = (source: string) => source.trimEnd().split(/\r\n|\r|\n/);

/** Two readings as one, with an empty line between their sources. */
export function joined(first: Reading, next: Reading): Reading {
  const above = [...linesOf(first.source), ""];
  const moved = next.doubts.map((doubt) => ({
    ...doubt,
    line: doubt.line && doubt.line + above.length,
    character: doubt.character === null ? null : doubt.character + first.drafts.length,
  }));
  return {
    source: [...above, next.source].join("\n"),
    drafts: [...first.drafts, ...next.drafts],
    hidden: [...first.hidden, ...next.hidden],
    doubts: [...first.doubts, ...moved],
  };
}

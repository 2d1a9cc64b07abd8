import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../parts/controls";
import type { DoubtView } from "../wire";
import { linesOf, singly } from "./reading";

const LINES_AT_ONCE = 400;
const LONGEST_LINE = 2_000;

const WIDEST_CELL = 28;

/** Rows with their cells padded, so that each stands under its heading. */
function aligned(lines: string[]) {
  const [rows, widths] = [lines.map((line) => line.slice(0, LONGEST_LINE + 1).split("\t")), [] as number[]];
  for (const cells of rows)
    for (const [at, cell] of cells.slice(0, -1).entries())
      widths[at] = Math.min(WIDEST_CELL, Math.max(widths[at] ?? 0, cell.length));
  return rows.map((cells) => cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  "));
}

/** From a letter of the `first` line to one of the `last`, or else those lines whole. */
export interface Selected {
  first: number;
  last: number;
  from?: number;
  to?: number;
}

function selectedIn(pane: HTMLElement, range: Range): Selected | undefined {
  const parts = [...pane.querySelectorAll<HTMLElement>("[data-line]")].flatMap((words) => {
    const text = words.firstChild;
    if (!text || !range.intersectsNode(text)) return [];
    const from = range.startContainer === text ? range.startOffset : 0;
    const to = range.endContainer === text ? range.endOffset : undefined;
    return text.textContent?.slice(from, to).trim() ? { line: Number(words.dataset.line), from, to } : [];
  });
  const [head, foot] = [parts[0], parts.at(-1)];
  const letters = !pane.matches(".tabular") && { from: head?.from, to: foot?.to }; // padding moves them
  return head && foot && { first: head.line, last: foot.line, ...letters };
}

interface Props {
  source: string;
  doubts: DoubtView[];
  lit?: number;
  /** The words that have been marked as secret. */
  secrets: string[];
  onSelect(selected?: Selected): void;
}

/** The text that was read, with each doubtful line marked, and scrolled to the `lit` one. */
export function Source({ source, doubts, lit, secrets, onSelect }: Props) {
  const lines = useMemo(() => linesOf(source), [source]);
  const marks = useMemo(() => new Map(singly(doubts).map((doubt) => [doubt.line, doubt])), [doubts]);
  const [first, setFirst] = useState(0);
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (lit) setFirst(lit - 1 - ((lit - 1) % LINES_AT_ONCE));
  }, [lit]);
  useLayoutEffect(() => {
    const line = pane.current?.querySelector<HTMLElement>(".lit");
    pane.current?.scrollTo(0, line ? line.offsetTop - pane.current.clientHeight / 2 : 0);
  }, [lit, first]);
  useEffect(() => {
    const stop = new AbortController();
    const follow = () => {
      // In a shadow root, as under marimo, Chromium keeps a selection of its own.
      const root = pane.current?.getRootNode() as Partial<Document> | undefined;
      const selection = root?.getSelection?.() ?? getSelection();
      const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      // Tapping an offer may clear the selection, so only a new one in the source replaces it.
      if (range && pane.current?.contains(range.startContainer)) onSelect(selectedIn(pane.current, range));
    };
    document.addEventListener("selectionchange", follow, stop);
    return () => stop.abort();
  }, []);
  const hidden = secrets.flatMap(linesOf).filter((each) => each.trim());
  const end = first + LINES_AT_ONCE;
  const page = lines.slice(first, end);
  const tabular = page.filter((line) => /\S\t/.test(line)).length > page.length / 2;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
    <section ref={pane} class={`source ${tabular ? "tabular" : ""}`} aria-label="Source" tabIndex={0}>
      {first > 0 && <Button onTap={() => setFirst(first - LINES_AT_ONCE)}>Earlier lines</Button>}
      {(tabular ? aligned(page) : page).map((line, index) => {
        const number = first + index + 1;
        const doubt = marks.get(number);
        const mark = doubt ? (doubt.unread ? "unread" : "guessed") : "";
        return (
          <p key={number} class={`${mark} ${number === lit ? "lit" : ""}`} title={doubt?.message}>
            <span class="number">{number}</span>
            <span>
              <span data-line={number}>{line.slice(0, LONGEST_LINE)}</span>
              {line.length > LONGEST_LINE && "…"}
              {doubt && <b class="tag">{doubt.unread ? "not read" : "a guess"}</b>}
              {hidden.some((each) => line.includes(each)) && <b class="tag">has a secret</b>}
            </span>
          </p>
        );
      })}
      {end < lines.length && <Button onTap={() => setFirst(end)}>Later lines</Button>}
    </section>
  );
}

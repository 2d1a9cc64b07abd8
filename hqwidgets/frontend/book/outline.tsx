/** An adventure's headings, to turn to. */

import { useEffect, useRef } from "preact/hooks";
import { useView } from "../context";
import { Button } from "../parts/controls";
import type { HeadingView, OutlineView } from "../wire";

const ALL_IN_VIEW = 40; // of more headings than this, only those around the open one are listed

/** The top headings, the scenes, and whatever lies straight under the open one or one of those above it. */
function listed(headings: HeadingView[], open: number) {
  const above: HeadingView[] = [];
  const rows = headings.map((heading) => {
    while (above.length && (above.at(-1)?.level || Infinity) >= heading.level) above.pop();
    const path = [...above];
    above.push(heading);
    return { heading, path };
  });
  const top = rows.filter(({ path }) => !path.length).length > 1 ? 0 : 1; // a lone title is not a level
  const found = rows.find(({ heading }) => heading.key === open);
  const unfolded = new Set<HeadingView | undefined>([found?.heading, ...(found?.path ?? [])]);
  return rows
    .map(({ heading, path }) => ({ heading, parent: path.at(-1), depth: Math.max(0, path.length - top) }))
    .filter(({ heading, parent, depth }) => {
      const isPart = heading.kind === "part" && rows.length <= ALL_IN_VIEW;
      return !depth || unfolded.has(parent) || isPart || heading.kind === "scene" || heading.contests;
    });
}

export function Outline(props: { outline: OutlineView; open: number; onRead(key: number): void }) {
  const { outline, open, onRead } = props;
  const [{ stage, narrator }, list] = [useView(), useRef<HTMLOListElement>(null)];
  useEffect(() => {
    const item = list.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (list.current && item) list.current.scrollTop = item.offsetTop - list.current.clientHeight / 2;
  }, [open]);
  const standing = ({ key, stage: said }: HeadingView) => {
    if (narrator?.waiting?.some((each) => each.scene === key)) return "Set aside";
    if (key === stage?.key) return "Being played";
    return said === "played" ? "Played" : said === "passed" ? "Not taken" : "";
  };
  return (
    <ol ref={list} class="outline" aria-label={outline.title}>
      {listed(outline.headings, open).map(({ heading, depth }) => (
        <li
          key={heading.key}
          class={`is-${heading.kind} ${heading.stage ?? ""}`}
          style={{ "--depth": depth }}
        >
          <Button pressed={heading.key === open} onTap={() => onRead(heading.key)}>
            {heading.number && <span class="number">{heading.number}</span>}
            <span class="grow">{heading.title}</span> <small>{standing(heading)}</small>
          </Button>
        </li>
      ))}
    </ol>
  );
}

/** The real sheet and boards, playing on a lesson's table instead of the campaign. */

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { LinkContext, useLink, ViewContext } from "../context";
import type { Link } from "../link";
import { DraftScope } from "../parts/memory";
import type { LearnPlanArgs, PlanArgs, RuleArgs, View } from "../wire";

const BEAT_MS = 900; // long enough to read what the other side did

/** Steps through the moments since the learner's last move. Under reduced motion, only the last is shown. */
export function useMoments({ views }: { views: View[] }) {
  const [shown, setShown] = useState({ views, index: 0 });
  const last = views.length - 1;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const index = still ? last : shown.views === views ? shown.index : 0;
  useEffect(() => {
    if (index === last) return;
    const timer = setTimeout(() => setShown({ views, index: index + 1 }), BEAT_MS);
    return () => clearTimeout(timer);
  }, [views, index]);
  return { view: views[index] as View, settled: index === last };
}

/** A command from a sheet or a board, as a line of a lesson's script. */
function lineOf(command: string, { verb, choice, name, advance }: Record<string, unknown>) {
  if (command === "ask_to_buy") return `buy ${name}`;
  if (command === "ask_to_advance") return `advance ${JSON.stringify(advance)}`;
  return command === "move" ? [verb, choice].filter(Boolean).join(" ") : command;
}

interface Props {
  view: View;
  /** The lesson and screen, if it is one, on whose table an advance is worked out. */
  at?: Omit<LearnPlanArgs, "advance">;
  onMove(line: string): void;
  children: ComponentChildren;
}

export function LessonTable(props: Props) {
  const [outer, latest] = [useLink(), useRef(props)];
  latest.current = props;
  const link = useMemo<Link>(
    () => ({
      async do(command, args) {
        latest.current.onMove(lineOf(command, { ...args }));
        return { result: null as never };
      },
      async ask(name, args) {
        const { view, at } = latest.current;
        const { settings } = view.rules;
        if (name === "rule") return outer.ask("learn.rule", { ...(args as RuleArgs), settings }) as never;
        if (name !== "plan" || !at) return undefined;
        return outer.ask("learn.plan", { ...at, advance: (args as PlanArgs).advance }) as never;
      },
      async note() {},
      say() {},
      slot: "",
      hold() {},
      release() {},
    }),
    [outer],
  );
  return (
    <LinkContext.Provider value={link}>
      <ViewContext.Provider value={props.view}>
        <DraftScope.Provider value={null}>{props.children}</DraftScope.Provider>
      </ViewContext.Provider>
    </LinkContext.Provider>
  );
}

export function News({ lines }: { lines: string[] }) {
  if (!lines.length) return null;
  return (
    <ul class="muted small" aria-label="What happened">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useTrait } from "../context";
import { Button } from "../parts/controls";
import { isServed } from "../served";

/** Each tab's label, by the name that addresses and `Dashboard(tab=…)` know it by. */
const LABELS = {
  Table: "Table",
  Sheet: "Sheet",
  Cast: "Cast",
  Scenes: "Scenes",
  Handouts: "Handouts",
  Chronicle: "Chronicle",
  Learn: "Learn",
  Settings: "Settings",
};
type Tab = keyof typeof LABELS;

/** The one tab that a notebook's dashboard has been told to show, if any. */
const useOnlyTab = <T extends Tab>() => useTrait<T | null>("_tab")[0];

/** The open tab. A served page keeps it in its address, so that Back and a reload work as they do anywhere. */
export function useTab<T extends Tab>(names: readonly [T, ...T[]]) {
  const served = isServed();
  const addressed = () => names.find((name) => served && `#${name}` === location.hash) ?? names[0];
  const [tab, setTab] = useState(addressed);
  useEffect(() => {
    const stop = new AbortController();
    if (served) addEventListener("popstate", () => setTab(addressed()), stop);
    return () => stop.abort();
  }, []);
  const open = (name: T) => {
    if (served && name !== addressed()) history.pushState(null, "", `#${name}`);
    setTab(name);
  };
  return [useOnlyTab<T>() ?? tab, open] as const;
}

export function Tabs<T extends Tab>(props: {
  names: readonly T[];
  tab: T;
  onPick(name: T): void;
  calling?: boolean;
}) {
  if (useOnlyTab()) return null;
  return (
    <nav class="tabs" aria-label="Pages">
      {props.names.map((name, index) => (
        <Button key={name} pressed={name === props.tab} onTap={() => props.onPick(name)}>
          {LABELS[name]}
          {props.calling && index === 0 && name !== props.tab && (
            <span class="dot" role="img" aria-label="needs you" />
          )}
        </Button>
      ))}
    </nav>
  );
}

/** The page's main landmark, unless a notebook around it has one already. */
export function Main({ children }: { children: ComponentChildren }) {
  return isServed() ? <main class="main">{children}</main> : <div class="main">{children}</div>;
}

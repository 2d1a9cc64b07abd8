import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { useLink, useTrait } from "../context";
import { recall, store } from "../device";
import type { Link } from "../link";

/** State that the device remembers, whichever campaign or link it is opened from. */
export function useRemembered<T>(name: string, blank: T) {
  const slot = `hqwidgets ${name}`;
  const [value, setValue] = useState(() => recall<T>(slot) ?? blank);
  const remember = (next: T) => {
    store(slot, next);
    setValue(next);
  };
  return [value, remember] as const;
}

/** What the drafts within belong to, such as one sheet or one contest. Under null, none is kept. */
export const DraftScope = createContext<string | null>("");

const kept = new WeakMap<Link, Map<string, unknown>>();

/** Tells every component that holds a draft when another changes it. */
const changes = new EventTarget();

type Update<T> = T | ((now: T) => T);

/** Work in hand. It outlives its component and so a change of tab, and for a saved campaign a reload too. */
export function useDraft<T>(name: string, blank: T): [T, (value: Update<T>) => void] {
  const [link, scope] = [useLink(), useContext(DraftScope)];
  const [own] = useState(() => new Map<string, unknown>());
  const memory = scope === null ? own : (kept.get(link) ?? new Map<string, unknown>());
  if (scope !== null) kept.set(link, memory);
  const [slot, onDevice] = [`${link.slot} ${scope} ${name}`, scope !== null && link.slot];
  if (!memory.has(slot)) memory.set(slot, onDevice ? recall(slot) : null);
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const stop = new AbortController();
    changes.addEventListener(slot, () => redraw({}), stop);
    return () => stop.abort();
  }, [slot]);
  const held = () => (memory.get(slot) ?? blank) as T;
  const keep = (update: Update<T>) => {
    const value = update instanceof Function ? update(held()) : update;
    memory.set(slot, JSON.stringify(value) === JSON.stringify(blank) ? null : value);
    if (onDevice) store(slot, memory.get(slot));
    changes.dispatchEvent(new Event(slot));
  };
  return [held(), keep];
}

const OWN_DOING_MS = 250;
let lastGesture = Number.NEGATIVE_INFINITY;
for (const kind of ["click", "change", "input", "popstate"])
  addEventListener(
    kind,
    (event) => {
      const isInAField = (event.composedPath()[0] as Element).matches?.("textarea, input[type=text]");
      lastGesture = isInAField ? Number.NEGATIVE_INFINITY : performance.now();
    },
    true,
  );

/**
 * The one way to give typing back: `unsent` words are shown in a notice if their field goes, unless a tap of
 * their writer's took it away. The notice goes again if the field comes back.
 */
export function useGivenBack(name: string, unsent: string) {
  const [link, id] = [useLink(), `typing ${useContext(DraftScope)} ${name}`];
  useLayoutEffect(() => {
    if (/\p{L}/u.test(unsent)) link.hold(id, unsent, "What you were writing in has gone.");
    else link.release(id);
  }, [id, unsent]);
  useLayoutEffect(() => () => link.release(id, performance.now() - lastGesture > OWN_DOING_MS), [id]);
}

/** What is open in a list: a draft, unless the list is a widget of its own, whose trait it then is. */
export function useChosen<T>(name: string, blank: T): readonly [T, (value: T) => void] {
  const [draft, [chosen, choose]] = [useDraft(name, blank), useTrait<T>("_chosen")];
  return chosen === undefined ? draft : [chosen, choose];
}

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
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

/** Gives back the one of these texts that is being typed, if someone else removes what it belongs to. */
export function useGivenBack(unsaved: string[]) {
  const [link, latest] = [useLink(), useRef(unsaved)];
  latest.current = unsaved;
  useLayoutEffect(
    () => () => {
      const typed = (document.activeElement as HTMLTextAreaElement | null)?.value;
      if (typed && latest.current.includes(typed)) link.giveBack(typed);
    },
    [],
  );
}

/** What is open in a list: a draft, unless the list is a widget of its own, whose trait it then is. */
export function useChosen<T>(name: string, blank: T): readonly [T, (value: T) => void] {
  const [draft, [chosen, choose]] = [useDraft(name, blank), useTrait<T>("_chosen")];
  return chosen === undefined ? draft : [chosen, choose];
}

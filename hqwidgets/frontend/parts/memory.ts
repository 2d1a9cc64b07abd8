import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { useLink } from "../context";
import type { Link } from "../link";
import type { View } from "../wire";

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
let seatsSlot = "";

/**
 * Lets a served page's drafts outlive it. A seat is known by its link's tail or by its name, so that its
 * drafts are found again after a change of either, and without its key being written down.
 */
export function keepDraftsOnDevice({ title, seat }: View) {
  const aliases = [location.search.slice(-6), `${title} ${seat.role} ${seat.name}`].map(
    (each) => `hqwidgets seat ${each}`,
  );
  seatsSlot = aliases.map(recall<string>).find(Boolean) ?? `hqwidgets ${Math.random().toString(36).slice(2)}`;
  for (const alias of aliases) store(alias, seatsSlot);
}

/** Work in hand. It outlives its component and so a change of tab, and on a served page a reload too. */
export function useDraft<T>(name: string, blank: T): [T, (value: T) => void] {
  const [link, scope] = [useLink(), useContext(DraftScope)];
  const memory = kept.get(link) ?? new Map<string, unknown>();
  kept.set(link, memory);
  const slot = `${seatsSlot} ${scope} ${name}`;
  const recalled = () => (scope === null ? null : (memory.get(slot) ?? (seatsSlot ? recall(slot) : null)));
  const [held, hold] = useState(() => ({ slot, value: recalled() }));
  const keep = (value: T) => {
    const next = JSON.stringify(value) === JSON.stringify(blank) ? null : value;
    if (scope !== null) memory.set(slot, next);
    if (scope !== null && seatsSlot) store(slot, next);
    hold({ slot, value });
  };
  return [((held.slot === slot ? held.value : recalled()) ?? blank) as T, keep];
}

function recall<T>(slot: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(slot) ?? "null");
  } catch {
    return null;
  }
}

function store(slot: string, value: unknown) {
  try {
    localStorage.removeItem(slot);
    if (value != null) localStorage.setItem(slot, JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The state still lasts as long as the page.
  }
}

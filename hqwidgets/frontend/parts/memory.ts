import { useState } from "preact/hooks";
import { useLink } from "../context";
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

const kept = new WeakMap<Link, Map<string, unknown>>();

/** State that outlives its component, and so a change of tab. If `stored`, it outlives a reload too. */
export function useKept<T>(name: string, blank: T, stored = false): [T, (value: T) => void] {
  const link = useLink();
  const memory = kept.get(link) ?? new Map<string, unknown>();
  kept.set(link, memory);
  // The tail of a seat's link tells two players on one device apart, without the key being written down.
  const slot = `hqwidgets ${name} ${location.search.slice(-6)}`;
  const [value, setValue] = useState(
    () => (memory.get(name) ?? (stored ? recall(slot) : null) ?? blank) as T,
  );
  const keep = (next: T) => {
    memory.set(name, next);
    if (stored) store(slot, next);
    setValue(next);
  };
  return [value, keep];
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
    localStorage.setItem(slot, JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The state still lasts as long as the page.
  }
}

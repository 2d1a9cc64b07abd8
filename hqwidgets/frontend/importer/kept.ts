import { useState } from "preact/hooks";
import { useLink } from "../context";
import type { Link } from "../link";

const kept = new WeakMap<Link, Map<string, unknown>>();

/** State that outlives its component, and so a change of tab. If `stored`, it outlives a reload too. */
export function useKept<T>(name: string, blank: T, stored = false): [T, (value: T) => void] {
  const link = useLink();
  const memory = kept.get(link) ?? new Map<string, unknown>();
  kept.set(link, memory);
  // The tail of a seat's link tells two players on one device apart, without the key being written down.
  const slot = `hqwidgets ${name} ${location.search.slice(-6)}`;
  const [value, setValue] = useState(() => (memory.get(name) ?? (stored ? load(slot) : null) ?? blank) as T);
  const keep = (next: T) => {
    memory.set(name, next);
    if (stored) save(slot, next);
    setValue(next);
  };
  return [value, keep];
}

function load(slot: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(slot) ?? "null");
  } catch {
    return null;
  }
}

function save(slot: string, value: unknown) {
  try {
    localStorage.setItem(slot, JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The draft still lasts as long as the page.
  }
}

import { useState } from "preact/hooks";

/** State that the device remembers, whichever campaign or link it is opened from. */
export function useRemembered<T>(name: string, blank: T) {
  const slot = `hqwidgets learn ${name}`;
  const recall = (): T | null => attempt(() => JSON.parse(localStorage.getItem(slot) ?? "null"));
  const [value, setValue] = useState(() => recall() ?? blank);
  const remember = (next: T) => {
    attempt(() => localStorage.setItem(slot, JSON.stringify(next)));
    setValue(next);
  };
  return [value, remember] as const;
}

/** Storage may be full or switched off, and then progress lasts only as long as the page. */
function attempt<T>(use: () => T) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** What a browser keeps for a seat: its drafts, and the taps that are not yet known to be saved. */
import { WORDED } from "./wire";

export function recall<T>(slot: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(slot) ?? "null");
  } catch {
    return null;
  }
}

/** Whether it was kept. Where storage is full or switched off, state lasts only as long as the page. */
export function store(slot: string, value: unknown) {
  try {
    localStorage.removeItem(slot);
    if (value != null) localStorage.setItem(slot, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const byLink = () => `hqwidgets seat ${location.search.slice(-6)}`;

/**
 * Where a seat's things are kept, or "" for a campaign with no file. The place is found by the seat's `home`,
 * which outlasts a new link, or on a served page by its link's tail, which outlasts a move of the file.
 */
export function slotFor(home: string, served: boolean) {
  if (!home) return "";
  const aliases = [...(served ? [byLink()] : []), `hqwidgets seat ${home}`];
  const slot = aliases.map(recall<string>).find(Boolean) ?? `hqwidgets ${home}`;
  for (const alias of aliases) store(alias, slot);
  return slot;
}

export const slotOfThisLink = () => recall<string>(byLink()) ?? "";

export interface Tap {
  id: string;
  /** Its command, or "" for what was in hand and never sent. */
  do: string;
  args: object;
  at: number;
  /** Why it was not saved, once it has been given back. */
  reason?: string;
}

const TOO_LARGE = "It was too large to keep on this device, and may not have been saved.";

const isWords = (tap: Pick<Tap, "do">, field: string) => !tap.do || WORDED.includes(`${tap.do}.${field}`);

/** What someone wrote in a tap, to give back to them. */
export const wordsIn = (tap: Pick<Tap, "do" | "args">) =>
  Object.entries(tap.args)
    .flatMap(([field, value]) => (isWords(tap, field) && value ? String(value) : []))
    .join("\n\n");

/** Each tap has a place of its own, so that two tabs of one seat never overwrite each other's. */
export class Outbox {
  constructor(private slot: string) {}

  private placeOf = (id: string) => `${this.slot} outbox ${id}`;

  keep(tap: Tap) {
    if (!this.slot || store(this.placeOf(tap.id), tap)) return;
    const args = Object.entries(tap.args).filter(([field]) => isWords(tap, field));
    store(this.placeOf(tap.id), { ...tap, args: Object.fromEntries(args), reason: TOO_LARGE });
  }

  forget(id: string) {
    if (this.slot) store(this.placeOf(id), null);
  }

  /** Oldest first. */
  get taps() {
    try {
      const places = this.slot ? Object.keys(localStorage).filter((x) => x.startsWith(this.placeOf(""))) : [];
      return places.flatMap((place) => recall<Tap>(place) ?? []).sort((a, b) => a.at - b.at);
    } catch {
      return [];
    }
  }
}

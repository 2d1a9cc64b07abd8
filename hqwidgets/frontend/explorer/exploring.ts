/** The explorer's view, and the way back to its traits. */

import { useRef, useState } from "preact/hooks";
import { useLink, useView } from "../context";
import type { BarView, Controls, ExplorerView } from "../wire";

export type Way = Pick<BarView, "ties" | "instigator">;
export type Ties = Way["ties"];
export type Play = Controls["play"][0];

export interface Steering {
  controls: Controls;
  set(changes: Partial<Controls>): Promise<boolean>;
}

export const TIE_RULES: [Ties, string][] = [
  ["lowest", "Lowest roll"],
  ["instigator", "Instigator"],
  ["highest", "Highest roll"],
];

export const useExplored = () => useView() as unknown as ExplorerView;

/** To two places, which is exact for 400 rolls, and never rounded to impossible or certain. */
export function precise(chance: number) {
  const rounded = Number((chance * 100).toFixed(2));
  return rounded === 0 && chance > 0 ? "<0.01%" : rounded === 100 && chance < 1 ? ">99.99%" : `${rounded}%`;
}

/**
 * The controls move at once, but only one request is in flight. Changes made meanwhile are merged into the
 * next, so that a dragged slider never builds up a queue of stale positions.
 */
export function useSteering(): Steering {
  const [link, { controls }] = [useLink(), useExplored()];
  const [unconfirmed, setUnconfirmed] = useState<Partial<Controls>>({});
  const waiting = useRef<Partial<Controls>>(undefined);
  const sending = useRef<Promise<boolean>>(undefined);
  const drain = async () => {
    let accepted = true;
    while (waiting.current) {
      const changes = waiting.current;
      waiting.current = undefined;
      accepted = Boolean(await link.do("explore", changes));
    }
    sending.current = undefined;
    setUnconfirmed({});
    return accepted;
  };
  const set = (changes: Partial<Controls>) => {
    waiting.current = { ...waiting.current, ...changes };
    setUnconfirmed((earlier) => ({ ...earlier, ...changes }));
    sending.current ??= drain();
    return sending.current;
  };
  return { controls: { ...controls, ...unconfirmed }, set };
}

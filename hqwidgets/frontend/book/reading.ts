/** Where the Narrator is in an adventure, and the ways of going elsewhere in it. */

import { createContext } from "preact";
import { useAnswer, useLink, useView } from "../context";
import type { Args } from "../link";
import { allSaved } from "../parts/field";
import { usePreparation } from "../rehearsal/plans";

export interface Ways {
  /** Turns to a section, by its key. */
  read(key: number): void;
  openSheet(key: number): void;
  openHandout?(key: number): void;
  onStarted?(): void;
}

export const WaysContext = createContext(null as unknown as Ways);

export function useOutlines() {
  const { narrator, stage, title } = useView();
  const moment = [narrator?.text_revision, narrator?.upcoming, stage?.key, title];
  return useAnswer("outlines", narrator?.text_revision ? {} : null, moment).value;
}

export function usePage(scene: number) {
  const { bout, narrator, handouts_revision } = useView();
  const moment = [usePreparation(), handouts_revision, bout?.contest?.revision, narrator?.redo?.id];
  return useAnswer("page", { scene }, moment).value;
}

export function useStart(onStarted = () => {}) {
  const link = useLink();
  return async (args: Args<"start_scene">) => {
    if (!(await allSaved())) return;
    const revision = link.hasJustActed ? undefined : args.revision;
    if (await link.do("start_scene", { contest: null, ...args, revision })) onStarted();
  };
}

import { useView } from "../context";
import type { Plan } from "../wire";

export type Spend = NonNullable<Plan["spend"]>;

export const NAMES = ["As planned", "What if"];

export const SPENDING: [Spend, string][] = [
  ["never", "Never"],
  ["needed", "When needed"],
  ["climax", "Only in the climax"],
  ["freely", "Freely"],
];

/** All in the view that changes when a scene, a sheet or a rule does. */
export function usePreparation() {
  const { narrator, heroes, rules } = useView();
  return [narrator?.text_revision, narrator?.cast_revision, narrator?.undo?.id, heroes, rules.settings];
}

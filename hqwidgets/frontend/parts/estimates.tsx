import type { OddsView } from "../wire";
import { percent } from "./words";

const TOO_ROUGH = 0.2;

/** The chance of victory, with its margin if it is an estimate. */
export const chanceOf = ({ victory, margin }: OddsView) =>
  margin > TOO_ROUGH ? "…" : margin ? `${percent(victory)} ± ${Math.round(margin * 100)}` : percent(victory);

export function Stalemates({ odds }: { odds: OddsView }) {
  return odds.stalemate ? <>{percent(odds.stalemate)} meet a stalemate on the way.</> : null;
}

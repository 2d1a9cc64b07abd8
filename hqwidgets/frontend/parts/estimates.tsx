import { useView } from "../context";
import type { HelpedView, OddsView } from "../wire";
import { percent } from "./words";

const TOO_ROUGH = 0.2;

/** The chance of victory, with its range if it is an estimate. */
export const chanceOf = ({ victory, margin, range }: HelpedView) =>
  margin > TOO_ROUGH ? "…" : percent(victory) + range;

/** What follows a d20 contest's chance: that it is on the dice alone, and the chance with points. */
export function WithPoints({ odds }: { odds: OddsView }) {
  const { point_name } = useView().rules;
  if (!odds.with_points) return null;
  return (
    <span class="with-points">
      {" "}
      on the dice alone, and <b>{chanceOf(odds.with_points)}</b> with {point_name}s
    </span>
  );
}

export function Stalemates({ odds }: { odds: OddsView }) {
  return odds.stalemate ? <>{percent(odds.stalemate)} meet a stalemate on the way.</> : null;
}

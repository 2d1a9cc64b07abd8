import { useState } from "preact/hooks";
import { Grid } from "../explorer/grid";
import { Choice } from "../parts/controls";
import { capital } from "../parts/words";
import type { TieRuleView } from "../wire";

interface Props {
  rules: TieRuleView[];
  first: unknown;
  onPick(ties: string): void;
}

/** The 400 rolls of a simple contest, under a tie rule that can be switched. */
export function Rolls({ rules, first, onPick }: Props) {
  const [ties, setTies] = useState(first);
  const shown = rules.find((each) => each.ties === ties) as TieRuleView;
  const pick = (picked: TieRuleView) => {
    setTies(picked.ties);
    onPick(picked.ties);
  };
  return (
    <div class="card stack explorer all-rolls">
      <Choice
        label="Tie rule"
        hideLabel
        value={shown}
        options={rules.map((each) => [each, capital(each.rule)])}
        onPick={pick}
      />
      <p class="name" role="status">
        You win {shown.wins}
      </p>
      <Grid grid={shown.grid} odds={shown.odds} />
    </div>
  );
}

import { useView } from "../context";
import { Choice } from "./controls";
import { signed } from "./words";

const SITUATIONS = { results: [-6, -3, 0, 3, 6], successes: [-10, -5, 0, 5, 10] };
const STRETCHES = { results: [0, -3, -6, -9], successes: [0, -5, -10] };

interface Props {
  kind: "situation" | "stretch";
  /** Whose it is, for those who cannot see where it stands. */
  of: string;
  value: number;
  onPick(amount: number): unknown;
}

/** A named modifier, in the steps that this table's edition uses. */
export function Steps({ kind, of, value, onPick }: Props) {
  const usual = (kind === "stretch" ? STRETCHES : SITUATIONS)[useView().rules.settings.dice ?? "results"];
  return (
    <div class="steps-choice">
      <Choice
        label={kind === "stretch" ? `A stretch for ${of}` : `${of}’s situation`}
        value={value}
        options={[...new Set([...usual, value])].map((each) => [each, each ? signed(each) : "None"])}
        onPick={onPick}
      />
    </div>
  );
}

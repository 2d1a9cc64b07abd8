import { Choice } from "./controls";
import { signed } from "./words";

/** A modifier, in the steps that this table's edition uses. */
export function Steps(props: {
  label: string;
  steps: number[];
  value: number;
  onPick(amount: number): unknown;
}) {
  const { steps, ...choice } = props;
  return (
    <div class="steps-choice">
      <Choice
        {...choice}
        options={[...new Set([...steps, props.value])].map((each) => [each, each ? signed(each) : "None"])}
      />
    </div>
  );
}

import { useLink, useView } from "../context";
import { Button } from "../parts/controls";
import { useDraft } from "../parts/memory";

const CHANGES: Record<string, string> = {
  glorantha: "In Glorantha a very high resistance is 20 above the base. This campaign has it at 9.",
  questworlds:
    "This campaign’s QuestWorlds rules are from before they followed the book. The corrected ones share one Story Point a hero, set afresh each session, and add XP, advances and an ally’s augment. Contests under way stay as they are, and each sheet’s own points are kept in case you change back.",
};

/** Offers the corrected preset to a campaign saved under an earlier one. Settings always has the offer. */
export function Correction({ passing }: { passing?: boolean }) {
  const [link, { corrections, settings }] = [useLink(), useView().rules];
  const [declined, decline] = useDraft("correction declined", false);
  if (!corrections || (passing && declined)) return null;
  return (
    <div class="news stack">
      <p>{CHANGES[settings.based_on ?? ""]}</p>
      <div class="row">
        <Button onTap={() => link.do("set_rules", { changes: corrections })}>Play by the book</Button>
        {passing && (
          <Button class="quiet" onTap={() => decline(true)}>
            Keep our rules
          </Button>
        )}
      </div>
    </div>
  );
}

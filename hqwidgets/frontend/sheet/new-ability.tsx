import { useIsNarrator, useLink, useView } from "../context";
import { Button } from "../parts/controls";
import { folded } from "../parts/words";
import type { Category, Sheet } from "../view";

interface Props {
  sheet: Sheet;
  /** As typed into a search box, perhaps with a rating at its end. */
  typed: string;
  category?: Category;
  onAdded(name: string): void;
}

/** The name and any rating in what was typed, unless the sheet has that name already. */
export function newIn(sheet: Sheet, typed: string) {
  const [, name = typed.trim(), rating = ""] = typed.trim().match(/^(.*\S) (\d{1,3}(?:[wm]\d?)?)$/i) ?? [];
  return name && !sheet.abilities.some((each) => folded(each.label) === folded(name))
    ? { name, rating }
    : null;
}

/** What is not on the sheet can be added by the Narrator, or bought. */
export function NewAbility({ sheet, typed, category, onAdded }: Props) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const wanted = newIn(sheet, typed);
  if (!wanted) return null;
  const { name, rating } = wanted;
  const send = async (command: string, more = {}) => {
    const done = await link.do(command, { who: sheet.name, name, category, ...more });
    if (done) onAdded(narrator ? name : "");
  };
  return (
    <div class="row">
      {narrator && (
        <Button onTap={() => send("add_ability", { rating })}>
          Add “{name}”{rating && ` at ${rating}`}
        </Button>
      )}
      <Button
        disabled={!sheet.points}
        onTap={() => (narrator ? send("buy", { revision: sheet.revision }) : send("ask_to_buy"))}
      >
        {narrator ? "Buy it" : `Ask to buy “${name}”`}: 1 {rules.point_name}
      </Button>
    </div>
  );
}

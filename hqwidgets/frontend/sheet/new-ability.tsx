import { useIsNarrator, useLink, useView } from "../context";
import { Button } from "../parts/controls";
import { folded, nameAndRating } from "../parts/words";
import type { Category } from "../view";
import type { SheetView } from "../wire";

interface Props {
  sheet: SheetView;
  /** As typed into a search box, perhaps with a rating at its end. */
  typed: string;
  category?: Category;
  onAdded(name: string): void;
}

/** The name and any rating in what was typed, unless the sheet has that name already. */
export function newIn(sheet: SheetView, typed: string) {
  const { name, rating } = nameAndRating(typed);
  return name && !sheet.abilities.some((each) => folded(each.label) === folded(name))
    ? { name, rating }
    : null;
}

/** Where heroes improve by advances, a player cannot buy an ability. */
export function useMayAdd() {
  const [narrator, { rules }] = [useIsNarrator(), useView()];
  return narrator || rules.settings.improvement === "points";
}

/** What is not on the sheet can be added by the Narrator, or bought. */
export function NewAbility({ sheet, typed, category, onAdded }: Props) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const wanted = newIn(sheet, typed);
  if (!wanted) return null;
  const { name, rating } = wanted;
  const asked = { who: sheet.key, name, category };
  const send = async (work: Promise<unknown>) => (await work) && onAdded(narrator ? name : "");
  const keywords = sheet.abilities.filter((each) => each.is_keyword);
  const isBonus = rating.startsWith("+") && sheet.standing !== "community";
  return (
    <div class="row">
      {narrator && !isBonus && (
        <Button onTap={() => send(link.do("add_ability", { ...asked, rating }))}>
          Add “{name}”{rating && ` at ${rating}`}
        </Button>
      )}
      {narrator && isBonus && !keywords.length && (
        <p class="muted">“{rating}” adds to a keyword, and this sheet has none.</p>
      )}
      {narrator &&
        isBonus &&
        keywords.map(({ key, label }) => (
          <Button key={key} onTap={() => send(link.do("add_ability", { ...asked, rating, keyword: key }))}>
            Add “{name}” {rating} under {label}
          </Button>
        ))}
      {rules.settings.improvement === "points" && (
        <Button disabled={!sheet.points} onTap={() => send(link.do(narrator ? "buy" : "ask_to_buy", asked))}>
          {narrator ? "Buy it" : `Ask to buy “${name}”`}: 1 {rules.point_name}
        </Button>
      )}
    </div>
  );
}

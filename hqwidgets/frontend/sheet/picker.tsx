import type { ComponentChildren } from "preact";
import { useView } from "../context";
import { Button, Input } from "../parts/controls";
import { Rated } from "../parts/marks";
import { useDraft } from "../parts/memory";
import type { Category } from "../view";
import type { AbilityView, SheetView } from "../wire";
import { AT_A_GLANCE, grouped, matching } from "./groups";
import { NewAbility, useMayAdd } from "./new-ability";

interface Props {
  sheet: SheetView;
  onPick(ability: AbilityView): unknown;
  /** For one that the Narrator adds on the spot. */
  onAdded?(label: string): unknown;
  picked?: string;
  category?: Category | null;
  /** More chips, after the abilities. */
  children?: ComponentChildren;
  /** What stands at the end of a row, in place of the rating. Rows then show their boxes too. */
  price?(ability: AbilityView): ComponentChildren;
}

/** Choose one of a sheet's abilities, or add one on the spot. */
export function AbilityPicker({ sheet, onPick, onAdded, picked, category, price, children }: Props) {
  const [typed, setTyped] = useDraft(`find ${sheet.key}`, "");
  const [{ boxes }, adds] = [useView().rules, useMayAdd()];
  const finding = adds ? "Find or add an ability" : "Find an ability";
  const found = matching(sheet.abilities, typed);
  const pick = (ability: AbilityView) => {
    setTyped("");
    return onPick(ability);
  };
  const added = (label: string) => {
    setTyped("");
    if (label) onAdded?.(label);
  };
  const long = sheet.abilities.length > AT_A_GLANCE;
  const headed = Boolean(price) || long || found.some((each) => each.follower);
  const search = (
    <Input
      label={`${finding} for ${sheet.name}`}
      hideLabel
      placeholder={finding}
      shortcut="f"
      value={typed}
      onType={setTyped}
      onDone={(enter) => enter && typed && found[0] && pick(found[0])}
    />
  );
  return (
    <div class="picker stack">
      {long && search}
      <div class={price ? "picker-list" : `picker-chips ${headed ? "" : "flowing"}`}>
        {grouped(found, boxes || price ? "category" : "keyword", category ?? undefined).map(
          ({ heading, abilities }) => (
            <fieldset key={heading}>
              <legend class={headed ? "eyebrow" : "sr"}>{heading}</legend>
              {abilities.map((ability) => (
                <Button
                  key={ability.key}
                  class={price ? "line" : ""}
                  pressed={picked === undefined ? undefined : picked === ability.label}
                  onTap={() => pick(ability)}
                >
                  {price && (
                    <span class={`box ${ability.checked ? "checked" : ""}`}>
                      {ability.checked && <span class="sr">Checked: </span>}
                    </span>
                  )}
                  <span class="grow">{ability.name}</span>{" "}
                  {price ? price(ability) : <Rated rating={ability.figure ?? ability.rating} />}
                </Button>
              ))}
            </fieldset>
          ),
        )}
        {children}
        {!long && !price && search}
      </div>
      {!long && price && search}
      <NewAbility sheet={sheet} typed={typed} category={category ?? undefined} onAdded={added} />
    </div>
  );
}

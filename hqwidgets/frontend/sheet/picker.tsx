import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Input } from "../parts/controls";
import { Rated } from "../parts/marks";
import type { Ability, Category, Sheet } from "../view";
import { grouped, matching } from "./groups";
import { NewAbility } from "./new-ability";

interface Props {
  sheet: Sheet;
  onPick(label: string): unknown;
  picked?: string;
  category?: Category;
  /** What stands at the end of a row, in place of the rating. Rows then show their boxes too. */
  price?(ability: Ability): ComponentChildren;
}

/** Choose one of a sheet's abilities, or add one on the spot. */
export function AbilityPicker({ sheet, onPick, picked, category, price }: Props) {
  const [typed, setTyped] = useState("");
  const found = matching(sheet.abilities, typed);
  const pick = (label: string) => {
    setTyped("");
    if (label) onPick(label);
  };
  return (
    <div class="picker stack">
      <div class="picker-list">
        {grouped(found, "category", category).map(([heading, abilities]) => (
          <fieldset key={heading}>
            <legend class="eyebrow">{heading}</legend>
            {abilities.map((ability) => (
              <Button
                key={ability.label}
                class="line"
                pressed={picked === undefined ? undefined : picked === ability.label}
                onTap={() => pick(ability.label)}
              >
                {price && (
                  <span class={`box ${ability.checked ? "checked" : ""}`}>
                    {ability.checked && <span class="sr">Checked: </span>}
                  </span>
                )}
                <span class="grow">{ability.name}</span>
                {price ? price(ability) : <Rated rating={ability.rating} />}
              </Button>
            ))}
          </fieldset>
        ))}
      </div>
      <Input
        label={`Find or add an ability for ${sheet.name}`}
        hideLabel
        placeholder="Find or add an ability"
        shortcut="f"
        value={typed}
        onType={setTyped}
        onDone={(enter) => enter && typed && found[0] && pick(found[0].label)}
      />
      <NewAbility sheet={sheet} typed={typed} category={category} onAdded={pick} />
    </div>
  );
}

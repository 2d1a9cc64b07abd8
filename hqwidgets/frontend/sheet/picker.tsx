import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Input } from "../parts/controls";
import { Rated } from "../parts/marks";
import type { Ability, Category, Sheet } from "../view";
import { grouped, matching } from "./groups";
import { NewAbility } from "./new-ability";

const AT_A_GLANCE = 12; // more abilities than this are found by typing, so the box comes first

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
  const long = sheet.abilities.length > AT_A_GLANCE;
  const search = (
    <Input
      label={`Find or add an ability for ${sheet.name}`}
      hideLabel
      placeholder="Find or add an ability"
      shortcut="f"
      value={typed}
      onType={setTyped}
      onDone={(enter) => enter && typed && found[0] && pick(found[0].label)}
    />
  );
  return (
    <div class="picker stack">
      {long && search}
      <div class={price ? "picker-list" : "picker-chips"}>
        {grouped(found, "category", category).map(([heading, abilities]) => (
          <fieldset key={heading}>
            <legend class={price || long || found.some((each) => each.follower) ? "eyebrow" : "sr"}>
              {heading}
            </legend>
            {abilities.map((ability) => (
              <Button
                key={ability.label}
                class={price ? "line" : ""}
                pressed={picked === undefined ? undefined : picked === ability.label}
                onTap={() => pick(ability.label)}
              >
                {price && (
                  <span class={`box ${ability.checked ? "checked" : ""}`}>
                    {ability.checked && <span class="sr">Checked: </span>}
                  </span>
                )}
                <span class="grow">{ability.name}</span>{" "}
                {price ? price(ability) : <Rated rating={ability.rating} />}
              </Button>
            ))}
          </fieldset>
        ))}
      </div>
      {!long && search}
      <NewAbility sheet={sheet} typed={typed} category={category} onAdded={pick} />
    </div>
  );
}

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import { Button, Choice, Field, Input, More } from "../parts/controls";
import { afflictions, Points } from "../parts/marks";

import { tidied } from "../parts/words";
import type { Sheet } from "../view";
import { AbilityRow } from "./ability";
import { type Grouping, grouped, matching } from "./groups";
import { NewAbility, newIn } from "./new-ability";
import { Portrait, Story } from "./story";

interface Props {
  sheet: Sheet;
  onRenamed?(name: string): void;
  /** More buttons for the foot of the sheet. */
  children?: ComponentChildren;
}

export function CharacterSheet({ sheet, onRenamed, children }: Props) {
  const [link, narrator] = [useLink(), useIsNarrator()];
  const [typed, setTyped] = useState("");
  const [chosen, setGrouping] = useState<Grouping>();
  const [open, setOpen] = useState(-1); // by place, which a new name does not change
  const hasKeywords = sheet.abilities.some((each) => each.keyword);
  const grouping =
    chosen ?? (hasKeywords && !sheet.abilities.some((x) => x.category) ? "keyword" : "category");
  const groups = grouped(matching(sheet.abilities, typed), grouping);
  const downgraded = (heading: string) => sheet.downgraded.some((each) => each === heading.toLowerCase());
  const add = async () => {
    const wanted = newIn(sheet, typed);
    if (wanted && (await link.do("add_ability", { who: sheet.name, ...wanted }))) setTyped("");
  };
  return (
    <section class="card sheet stack" aria-label={`Sheet of ${sheet.name}`}>
      <Heading sheet={sheet} onRenamed={onRenamed} />
      <div class="row">
        <Input
          class="grow"
          label="Find or add an ability"
          hideLabel
          placeholder="Find or add an ability"
          shortcut="f"
          value={typed}
          onType={setTyped}
          onDone={(enter) => enter && narrator && !groups.length && add()}
        />
        {hasKeywords && (
          <Choice<Grouping>
            label="Group abilities"
            hideLabel
            value={grouping}
            onPick={setGrouping}
            options={[
              ["category", "By category"],
              ["keyword", "By keyword"],
            ]}
          />
        )}
      </div>
      <NewAbility sheet={sheet} typed={typed} onAdded={() => setTyped("")} />
      {narrator && !sheet.abilities.length && !typed && (
        <p class="muted">No abilities yet. Type one above, such as “Haggle 17”.</p>
      )}
      <div class="groups">
        {groups.map(([heading, abilities]) => (
          <div key={heading}>
            <h3 class="eyebrow">
              {heading} {downgraded(heading) && <span class="tag hurt">downgraded</span>}
            </h3>
            <ul>
              {abilities.map((ability) => {
                const place = sheet.abilities.indexOf(ability);
                const toggle = () => setOpen(open === place ? -1 : place);
                return (
                  <AbilityRow
                    key={place}
                    sheet={sheet}
                    ability={ability}
                    open={open === place}
                    onToggle={toggle}
                  />
                );
              })}
            </ul>
          </div>
        ))}
      </div>
      {sheet.secrets && <p class="secret">{sheet.secrets}</p>}
      <More summary={narrator ? "Notes, portrait and conditions" : "Notes and portrait"}>
        <Story sheet={sheet} />
      </More>
      <div class="row">
        {narrator && sheet.fresh < sheet.count && (
          <Button onTap={() => link.do("clear_boxes", { who: sheet.name })}>Clear all boxes</Button>
        )}
        {children}
      </div>
    </section>
  );
}

function Heading({ sheet, onRenamed }: Props) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const seen = { who: sheet.name, revision: sheet.revision };
  const [asking, setAsking] = useState(false); // a player has no Undo, so is asked first
  const spend = async () => (await link.do("award", { ...seen, points: -1 })) && setAsking(false);
  const rename = async (name: string) => {
    const done = await link.do("rename", { who: sheet.name, name });
    if (done) onRenamed?.(tidied(name));
    return done;
  };
  return (
    <div class="stack">
      <div class="row">
        <Portrait sheet={sheet} />
        <h2 class="grow wide">
          {narrator ? (
            <Field class="title" label="Character’s name" hideLabel value={sheet.name} onSave={rename} />
          ) : (
            sheet.name
          )}
        </h2>
        <div class="row">
          <Points points={sheet.points} spelt />
          {rules.settings.shared_pool && !sheet.hidden && <span class="tag">shared</span>}
          <Button
            label={`Spend a ${rules.point_name}`}
            disabled={!sheet.points}
            onTap={narrator ? spend : () => setAsking(!asking)}
          >
            Spend
          </Button>
          {narrator && (
            <Button
              label={`Award a ${rules.point_name}`}
              onTap={() => link.do("award", { ...seen, points: 1 })}
            >
              Award
            </Button>
          )}
        </div>
      </div>
      {asking && (
        <div class="news stack">
          <p>
            To buy an ability, type its name below. In a contest you are offered the point when it can help.
          </p>
          <div class="row">
            <Button onTap={spend}>Spend 1 on something else</Button>
            <Button class="quiet" onTap={() => setAsking(false)}>
              Keep it
            </Button>
          </div>
        </div>
      )}
      {sheet.description && <p class="muted prose">{sheet.description}</p>}
      <div class="row">
        {afflictions(sheet).map(({ what, words, tag }, index) => (
          <span key={index} class="row tight">
            <span class={tag}>{words}</span>
            {narrator && (
              <Button class="quiet" label={`Mend: ${words}`} onTap={() => link.do("mend", { ...seen, what })}>
                Mend
              </Button>
            )}
          </span>
        ))}
      </div>
    </div>
  );
}

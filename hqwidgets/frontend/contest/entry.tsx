/** One contestant while a contest is framed: their ability or resistance, and what adds to it. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLink, useOpenSheet, useOpposition, useView } from "../context";
import type { Args } from "../link";
import { Button, Choice, Field, Menu, More, Tick } from "../parts/controls";
import { Rated } from "../parts/marks";
import { Steps } from "../parts/steps";
import { plural, signed, typedNumber } from "../parts/words";
import { AbilityPicker } from "../sheet/picker";
import type { AbilityView, ChoicesView, ContestantView, FrameView, SheetView } from "../wire";

/** The bout or scene that a frame belongs to. */
export type At = { bout: number } | { scene: number };
type Entry = ContestantView & ChoicesView;

interface Props {
  frame: FrameView;
  entry: Entry;
  at: At;
  rated: boolean;
  /** Whether others share the side. */
  crowded: boolean;
}

type Adjust = (changes: Omit<Args<"adjust">, "who">) => Promise<unknown>;

export function EntryEditor({ frame, entry, at, rated, crowded }: Props) {
  const [link, counted] = [useLink(), useView().rules.settings.dice === "successes"];
  const sheet = useOpenSheet(entry.resistance ? undefined : entry.key);
  const [choosing, setChoosing] = useState(false);
  const adjust: Adjust = (changes) => link.do("adjust", { ...at, who: entry.key, ...changes });
  const choose = async (ability: number | string) =>
    (await link.do("choose_ability", { ...at, who: entry.key, ability })) && setChoosing(false);
  const lead = frame.entries.find((each) => each.side === entry.side)?.key === entry.key;
  const remove = crowded && (
    <Button
      class="quiet"
      label={`Take ${entry.name} out`}
      onTap={() => link.do("leave", { ...at, who: entry.key })}
    >
      ✕
    </Button>
  );
  if (!rated && !lead) {
    return (
      <div class="entry row spread">
        <span>{entry.name}, as an ally</span>
        {remove}
      </div>
    );
  }
  // QuestWorlds puts modifiers on the hero alone, so a bare resistance's fold holds only this.
  const assure = counted && frame.kind === "d20" && entry.side === 1 && (
    <Tick on={Boolean(frame.assured)} onTap={(assured) => link.do("frame_contest", { ...at, assured })}>
      Assured: the prize is won, and the dice set only its price
    </Tick>
  );
  const picking = sheet && (choosing || (!entry.ability && !crowded));
  // In a crowd each contestant is one line, which opens to choose an ability and what adds to it.
  if (crowded && rated && sheet && !choosing) {
    return (
      <div class="entry brief">
        <div class="row nowrap">
          <Button
            class="line grow"
            label={`${entry.name}: ${entry.ability || "no ability chosen"}. Change`}
            onTap={() => setChoosing(true)}
          >
            <b>{entry.name}</b>
            <span class="grow muted">{entry.ability || "Choose an ability"}</span>
            {sheet.conditions.length > 0 && (
              <span class="tag">
                {entry.conditions.length}/{plural(sheet.conditions.length, "condition")}
              </span>
            )}
            <span class="total ink">
              <Rated rating={entry.rating} />
            </span>
          </Button>
          {remove}
        </div>
      </div>
    );
  }
  return (
    <div class="entry stack">
      <div class={`row spread ${rated ? "nowrap" : "tight"}`}>
        {entry.resistance ? (
          <Field
            class="grow title small-title"
            id={`name ${entry.key}`}
            label="The obstacle’s name"
            hideLabel
            value={entry.name}
            onSave={(name) => adjust({ name })}
          />
        ) : (
          <span class="name grow">{entry.name}</span>
        )}
        {rated && sheet && !entry.ability && <span class="muted small">{entry.parts?.[0]?.[0]}</span>}
        {rated && (
          <span class="total ink">
            <Rated rating={entry.rating} />
          </span>
        )}
        {choosing && crowded && <Button onTap={() => setChoosing(false)}>Done</Button>}
        {!rated &&
          (entry.downgraded ? (
            <p class="muted small">Downgraded: no second coin.</p>
          ) : (
            <Tick on={entry.appropriate} onTap={(appropriate) => adjust({ appropriate })}>
              Fully appropriate<span class="sr"> for {entry.name}</span>: a second coin
            </Tick>
          ))}
        {remove}
      </div>
      {entry.resistance && <Obstacle frame={frame} entry={entry} rated={rated} adjust={adjust} />}
      {picking && (
        <AbilityPicker
          sheet={sheet}
          picked={entry.ability}
          category={rated ? undefined : frame.category}
          onPick={({ key, label }) => choose(label === entry.ability ? "" : key)}
          onAdded={choose}
        />
      )}
      {sheet && !picking && (
        <Button class="line chosen" onTap={() => setChoosing(true)}>
          <b class="grow">{entry.ability || "No ability chosen"}</b>
          <span class="muted small">{entry.ability ? "Change" : "Choose"}</span>
        </Button>
      )}
      {rated &&
        (entry.resistance && counted && !entry.parts?.[1] ? (
          assure && (
            <More id="assured" summary={frame.assured ? "Assured" : "Make it assured"}>
              {assure}
            </More>
          )
        ) : (
          <Sums entry={entry} sheet={sheet} adjust={adjust}>
            {assure}
          </Sums>
        ))}
    </div>
  );
}

function Obstacle({
  frame,
  entry,
  rated,
  adjust,
}: {
  frame: FrameView;
  entry: Entry;
  rated: boolean;
  adjust: Adjust;
}) {
  const { rules } = useView();
  if (!rated) {
    return (
      <div class="row">
        <Field
          class="medium"
          numeric
          id={`abilities ${entry.key}`}
          label="Abilities"
          value={entry.abilities}
          onSave={(text) => adjust({ abilities: typedNumber(text) })}
        />
        <Field
          class="medium"
          numeric
          id={`points ${entry.key}`}
          label={`${rules.point_name}s`}
          value={entry.hero_points}
          onSave={(text) => adjust({ hero_points: typedNumber(text) })}
        />
      </div>
    );
  }
  const [suggestion, run] = frame.suggested ?? [];
  return (
    <div class="ladder stack">
      <Choice
        label="Named resistances"
        hideLabel
        value={rules.resistances.find((each) => each.total === entry.resistance?.total)?.name ?? ""}
        options={rules.resistances.map((each) => [
          each.name,
          <>
            {each.written} <small class={each.name === suggestion ? "suggested" : ""}>{each.name}</small>
          </>,
        ])}
        onPick={(resistance) => adjust({ resistance })}
      />
      <div class="row nowrap inline">
        <Field
          class="resistance"
          id={`resistance ${entry.key}`}
          label="Resistance"
          value={entry.difficulty || (entry.resistance?.written ?? "")}
          onSave={(resistance) => adjust({ resistance })}
        />
        {suggestion && (
          <p class="muted small grow">
            After {run}, the cycle suggests <b>{suggestion}</b>.
          </p>
        )}
      </div>
    </div>
  );
}

interface SumsProps {
  entry: Entry;
  sheet?: SheetView;
  adjust: Adjust;
  /** More for the fold. */
  children: ComponentChildren;
}

function Sums({ entry, sheet, adjust, children }: SumsProps) {
  const { parts = [], conditions } = entry;
  const toggled = (name: string, on: boolean) =>
    on ? [...conditions, name] : conditions.filter((each) => each !== name);
  return (
    <>
      {parts.length > 1 && (
        <p class="muted small">
          {parts.map(([label, amount], index) =>
            index ? `, ${label} ${signed(amount)}` : `${label} ${amount}`,
          )}
        </p>
      )}
      {sheet?.conditions
        .filter(({ once }) => !once)
        .map(({ name, effect }, index) => (
          <Tick
            key={index}
            on={conditions.includes(name)}
            onTap={(on) => adjust({ conditions: toggled(name, on) })}
          >
            {name} ({effect})
          </Tick>
        ))}
      <More
        id={`sums ${entry.key}`}
        summary={
          <>
            Modifier and augments<span class="sr"> for {entry.name}</span>
          </>
        }
      >
        {entry.hero && (
          <div class="row apart">
            {(["stretch", "situation"] as const).map((kind) => (
              <Steps
                key={kind}
                kind={kind}
                of={entry.name}
                value={entry[kind]}
                onPick={(to) => adjust({ [kind]: to })}
              />
            ))}
          </div>
        )}
        <Field
          class="medium"
          id={`modifier ${entry.key}`}
          label="Modifier"
          placeholder="+5"
          value={entry.modifier ? `${entry.modifier}` : ""}
          onSave={(text) => adjust({ modifier: typedNumber(text) })}
        />
        <Augments entry={entry} adjust={adjust} />
        {children}
      </More>
    </>
  );
}

function Augments({ entry, adjust }: { entry: Entry; adjust: Adjust }) {
  const { heroes, rules } = useView();
  const helpers = heroes.filter((each) => !each.out_of_play && each.key !== entry.key);
  const communities = useOpposition().filter(
    (each) => each.standing === "community" && each.key !== entry.key,
  );
  const owners = [...(entry.resistance ? [] : [entry]), ...helpers, ...communities];
  const [picked, setOwner] = useState<number>();
  const owner = (owners.find((each) => each.key === picked) ?? owners[0])?.key;
  const { augments } = entry;
  const hindering = rules.settings.dice === "successes" && owner === entry.key;
  const taken = ({ key, label }: AbilityView) =>
    (owner === entry.key && label === entry.ability) ||
    augments.some((each) => each.owner === owner && each.ability === key);
  const abilities = useOpenSheet(owner)?.abilities.filter((each) => !taken(each)) ?? [];
  return (
    <>
      {augments.map((augment) => (
        <div key={`${augment.owner} ${augment.ability}`} class="row spread">
          <span class="grow">
            {augment.words} {augment.hinders && <span class="tag hurt">hinders</span>}
          </span>
          {rules.settings.augment === "flat" && (
            <Tick
              on={augment.strong}
              onTap={(strong) =>
                adjust({ augments: augments.map((each) => (each === augment ? { ...each, strong } : each)) })
              }
            >
              {augment.hinders ? "−10" : "+10"}
            </Tick>
          )}
          <Button
            class="quiet"
            label={`Drop ${augment.words}`}
            onTap={() => adjust({ augments: augments.filter((each) => each !== augment) })}
          >
            ✕
          </Button>
        </div>
      ))}
      <div class="row end">
        <Menu
          label="Augment from"
          value={`${owner}`}
          options={owners.map(({ key, name }) => [`${key}`, name])}
          onPick={(key) => setOwner(Number(key))}
        />
        <Menu
          label="Add an augment"
          prompt="Add an augment…"
          options={abilities
            .filter((each) => !(hindering && each.flaw))
            .map((each) => [`${each.key}`, `${each.label} ${signed(each.augment)}`])}
          onPick={(key) => owner && adjust({ augments: [...augments, { owner, ability: Number(key) }] })}
        />
        {hindering && (
          <Menu
            label="Add a hindrance"
            prompt="Add a hindrance…"
            options={[...abilities]
              .sort((a, b) => Number(b.flaw ?? 0) - Number(a.flaw ?? 0))
              .map((each) => [`${each.key}`, each.label])}
            onPick={(key) =>
              adjust({ augments: [...augments, { owner, ability: Number(key), hinders: true }] })
            }
          />
        )}
      </div>
    </>
  );
}

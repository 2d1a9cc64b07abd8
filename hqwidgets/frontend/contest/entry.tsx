/** One contestant while a contest is framed: their ability or resistance, and what adds to it. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useFeatures, useLink, useOpenSheet, useView } from "../context";
import type { Args } from "../link";
import { Button, Choice, More, Tick } from "../parts/controls";
import { Field } from "../parts/field";
import { Rated } from "../parts/marks";
import { Steps } from "../parts/steps";
import { beforeANumber, listed, plural, signed, typedNumber } from "../parts/words";
import { AbilityPicker } from "../sheet/picker";
import type { ChoicesView, ConditionView, EntryView, FrameView, SheetView } from "../wire";
import { Augments } from "./augments";

/** The bout or scene that a frame belongs to. */
export type At = { bout: number } | { scene: number };
export type Entry = Omit<EntryView, "choices"> & ChoicesView;

interface Props {
  frame: FrameView;
  entry: Entry;
  at: At;
  rated: boolean;
  /** Whether others share the side. */
  crowded: boolean;
}

export type Adjust = (changes: Omit<Args<"adjust">, "who">) => Promise<unknown>;

export function EntryEditor({ frame, entry, at, rated, crowded }: Props) {
  const [link, features] = [useLink(), useFeatures()];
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
        <span>
          {entry.name}
          {entry.count > 1 && ` × ${entry.count}`}, as an ally
        </span>
        {remove}
      </div>
    );
  }
  // QuestWorlds puts modifiers on the hero alone, so a bare resistance's fold holds only this.
  const assure = features.assured_contests && frame.kind === "d20" && entry.side === 1 && (
    <Tick on={Boolean(frame.assured)} onTap={(assured) => link.do("frame_contest", { ...at, assured })}>
      Assured: the prize is won, and the dice set only its price
    </Tick>
  );
  const picking = sheet && (choosing || (entry.hero && !entry.chosen && !crowded));
  const ability = entry.ability || "No fitting ability";
  const unchosen = entry.hero && entry.ability && !entry.chosen && (
    <small class="muted">the best that fits</small>
  );
  // In a crowd each contestant is one line, which opens to choose an ability and what adds to it.
  if (crowded && rated && sheet && !choosing) {
    return (
      <div class="entry brief">
        <div class="row nowrap">
          <Button
            class="line grow"
            label={`${entry.name}: ${ability}. Change`}
            onTap={() => setChoosing(true)}
          >
            <b>
              {entry.name}
              {entry.count > 1 && ` × ${entry.count}`}
            </b>
            <span class="grow muted">{ability}</span>
            {entry.conditions.length > 0 && (
              <span class="tag one-line">
                {entry.conditions[1] ? plural(entry.conditions.length, "condition") : entry.conditions[0]}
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
        {rated && picking && (entry.ability ? unchosen : <small class="muted">{ability}</small>)}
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
      {"scene" in at && entry.side === 1 && !entry.hero && frame.many && (
        <Field
          class="medium"
          id={`count ${entry.key}`}
          label="How many"
          value={entry.count}
          onSave={(text) => adjust({ count: typedNumber(text) })}
        />
      )}
      {entry.resolve > 0 && !entry.hero && (
        <Field
          class="medium"
          numeric
          id={`resolve ${entry.key}`}
          label="Resolve"
          value={entry.resolve}
          onSave={(text) => adjust({ resolve: typedNumber(text) })}
        />
      )}
      {!rated && entry.uses !== null && (
        <Field
          class="medium"
          id={`uses ${entry.key}`}
          label="Uses in this scene"
          value={entry.uses}
          onSave={(text) => adjust({ uses: text.trim() ? typedNumber(text) : "" })}
        />
      )}
      {(entry.resistance || (rated && entry.total)) && (
        <Obstacle frame={frame} entry={entry} rated={rated} adjust={adjust} />
      )}
      {picking && (
        <AbilityPicker
          sheet={sheet}
          picked={entry.ability}
          category={frame.category}
          onPick={({ key }) => choose(key)}
          onAdded={choose}
        >
          <Button pressed={!entry.ability} onTap={() => choose("")}>
            None fits
          </Button>
        </AbilityPicker>
      )}
      {sheet && !picking && (
        <Button class="line chosen" onTap={() => setChoosing(true)}>
          <b class="grow">{ability}</b>
          <span class="muted small">Change</span>
        </Button>
      )}
      {rated &&
        (entry.resistance && !features.modifies_resistance && !entry.parts?.[1] ? (
          assure && (
            <More id="assured" summary={frame.assured ? "Assured" : "Make it assured"}>
              {assure}
            </More>
          )
        ) : (
          <Sums at={at} entry={entry} sheet={sheet} adjust={adjust}>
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
  const [[suggestion, run], resistance] = [frame.suggested ?? [], entry.resistance ?? entry.total];
  return (
    <div class="ladder stack">
      <Choice
        label="Named resistances"
        hideLabel
        value={rules.resistances.find((each) => each.total === resistance?.total)?.name ?? ""}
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
          value={entry.difficulty || (resistance?.written ?? "")}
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
  at: At;
  entry: Entry;
  sheet?: SheetView;
  adjust: Adjust;
  /** More for the fold. */
  children: ComponentChildren;
}

function Sums({ at, entry, sheet, adjust, children }: SumsProps) {
  const [{ parts = [], conditions }, { stretches, situations }] = [entry, useFeatures()];
  const toggled = (name: string, on: boolean) =>
    on ? [...conditions, name] : conditions.filter((each) => each !== name);
  const lasting = sheet?.conditions.filter(({ once }) => !once) ?? [];
  // Those that bear on other abilities are folded away, unless they have been ticked.
  const [ticked] = useState(new Set<string>());
  const isAtHand = ({ name, bears_on }: ConditionView) =>
    !bears_on.length || (conditions.includes(name) && ticked.add(name)) || ticked.has(name);
  const tick = ({ name, effect, bears_on }: ConditionView) => (
    <Tick key={name} on={conditions.includes(name)} onTap={(on) => adjust({ conditions: toggled(name, on) })}>
      {name} ({effect}){bears_on.length > 0 && <small class="muted"> on {listed(bears_on)}</small>}
    </Tick>
  );
  return (
    <>
      {parts.length > 1 && (
        <p class="muted small">
          {parts.map(([label, amount], index) =>
            index ? `, ${beforeANumber(label)} ${signed(amount)}` : `${beforeANumber(label)} ${amount}`,
          )}
        </p>
      )}
      {lasting.filter(isAtHand).map(tick)}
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
            <Steps
              label={`A stretch for ${entry.name}`}
              steps={stretches}
              value={entry.stretch}
              onPick={(stretch) => adjust({ stretch })}
            />
            <Steps
              label={`${entry.name}’s situation`}
              steps={situations}
              value={entry.situation}
              onPick={(situation) => adjust({ situation })}
            />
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
        {lasting.filter((each) => !isAtHand(each)).map(tick)}
        <Augments at={at} entry={entry} adjust={adjust} />
        {children}
      </More>
    </>
  );
}

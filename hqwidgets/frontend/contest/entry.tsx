/** One contestant while a contest is framed: their ability or resistance, and what adds to it. */
import { useState } from "preact/hooks";
import { useLink, useOpenSheet, useView } from "../context";
import type { Args } from "../link";
import { Button, Choice, Field, Menu, More, Tick } from "../parts/controls";
import { Rated } from "../parts/marks";
import { signed } from "../parts/words";
import { AbilityPicker } from "../sheet/picker";
import type { Entry, Frame, Sheet } from "../view";

interface Props {
  frame: Frame;
  entry: Entry;
  /** The bout or scene that the frame belongs to. */
  at: Args;
  rated: boolean;
  /** Whether others share the side. */
  crowded: boolean;
}

type Adjust = (changes: Args) => Promise<unknown>;

export function EntryEditor({ frame, entry, at, rated, crowded }: Props) {
  const link = useLink();
  const sheet = useOpenSheet(entry.resistance ? null : entry.name);
  const [choosing, setChoosing] = useState(false);
  const adjust: Adjust = (changes) => link.do("adjust", { ...at, who: entry.name, ...changes });
  const choose = async (ability: string) =>
    (await link.do("choose_ability", { ...at, who: entry.name, ability })) && setChoosing(false);
  const lead = frame.entries.find((each) => each.side === entry.side) === entry;
  const remove = crowded && (
    <Button
      class="quiet"
      label={`Take ${entry.name} out`}
      onTap={() => link.do("leave", { ...at, who: entry.name })}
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
  const picking = sheet && (choosing || (!entry.ability && !crowded));
  return (
    <div class="entry stack">
      <div class="row spread nowrap">
        {entry.resistance ? (
          <Field
            class="grow title small-title"
            label="The obstacle’s name"
            hideLabel
            value={entry.name}
            onSave={(name) => adjust({ name })}
          />
        ) : (
          <span class="name grow">{entry.name}</span>
        )}
        {rated && (
          <span class="total ink">
            <Rated rating={entry.rating} />
          </span>
        )}
        {remove}
      </div>
      {!rated &&
        (entry.downgraded ? (
          <p class="muted small">Downgraded: no second coin.</p>
        ) : (
          <Tick on={entry.appropriate} onTap={(appropriate) => adjust({ appropriate })}>
            Fully appropriate<span class="sr"> for {entry.name}</span>: a second coin
          </Tick>
        ))}
      {entry.resistance && <Obstacle entry={entry} rated={rated} adjust={adjust} />}
      {picking && (
        <AbilityPicker
          sheet={sheet}
          picked={entry.ability}
          category={rated ? undefined : frame.category}
          onPick={(label) => choose(label === entry.ability ? "" : label)}
        />
      )}
      {sheet && !picking && (
        <Button class="line chosen" onTap={() => setChoosing(true)}>
          <b class="grow">{entry.ability || "No ability chosen"}</b>
          <span class="muted small">{entry.ability ? "Change" : "Choose"}</span>
        </Button>
      )}
      {rated && <Sums entry={entry} sheet={sheet} adjust={adjust} />}
    </div>
  );
}

function Obstacle({ entry, rated, adjust }: { entry: Entry; rated: boolean; adjust: Adjust }) {
  const { rules } = useView();
  if (!rated) {
    return (
      <div class="row">
        <Field
          class="medium"
          numeric
          label="Abilities"
          value={entry.abilities}
          onSave={(abilities) => adjust({ abilities })}
        />
        <Field
          class="medium"
          numeric
          label={`${rules.point_name}s`}
          value={entry.hero_points}
          onSave={(hero_points) => adjust({ hero_points })}
        />
      </div>
    );
  }
  return (
    <div class="ladder stack">
      <Choice
        label="Named resistances"
        hideLabel
        value={entry.resistance?.total}
        options={rules.resistances.map((each) => [
          each.total,
          <>
            {each.written} <small>{each.name}</small>
          </>,
        ])}
        onPick={(resistance) => adjust({ resistance })}
      />
      <Field
        class="medium"
        label="Resistance"
        value={entry.resistance?.written ?? ""}
        onSave={(resistance) => adjust({ resistance })}
      />
    </div>
  );
}

function Sums({ entry, sheet, adjust }: { entry: Entry; sheet?: Sheet; adjust: Adjust }) {
  const { parts = [], conditions } = entry;
  const toggled = (name: string, on: boolean) =>
    on ? [...conditions, name] : conditions.filter((each) => each !== name);
  return (
    <>
      {(parts.length > 1 || (sheet && !entry.ability)) && (
        <p class="muted small">
          {parts.map(([label, amount], index) =>
            index ? `, ${label} ${signed(amount)}` : `${label} ${amount}`,
          )}
        </p>
      )}
      {sheet?.conditions.map(({ name, effect }, index) => (
        <Tick
          key={index}
          on={conditions.includes(name)}
          onTap={(on) => adjust({ conditions: toggled(name, on) })}
        >
          {name} ({effect})
        </Tick>
      ))}
      <More
        summary={
          <>
            Modifier and augments<span class="sr"> for {entry.name}</span>
          </>
        }
      >
        <Field
          class="medium"
          label="Modifier"
          placeholder="+3"
          value={entry.modifier ? `${entry.modifier}` : ""}
          onSave={(text) => adjust({ modifier: text.replace("−", "-") || 0 })}
        />
        <Augments entry={entry} adjust={adjust} />
      </More>
    </>
  );
}

function Augments({ entry, adjust }: { entry: Entry; adjust: Adjust }) {
  const { heroes, rules } = useView();
  const owners = [
    ...new Set([...(entry.resistance ? [] : [entry.name]), ...heroes.map((each) => each.name)]),
  ];
  const [owner, setOwner] = useState(owners[0] ?? "");
  const { augments } = entry;
  const taken = (label: string) =>
    (owner === entry.name && label === entry.ability) ||
    augments.some((each) => each.owner === owner && each.ability === label);
  const abilities = useOpenSheet(owner)?.abilities.filter((each) => !taken(each.label)) ?? [];
  return (
    <>
      {augments.map((augment) => (
        <div key={`${augment.owner} ${augment.ability}`} class="row spread">
          <span class="grow">
            {augment.owner}’s {augment.ability}
          </span>
          {rules.settings.augment === "flat" && (
            <Tick
              on={augment.strong}
              onTap={(strong) =>
                adjust({ augments: augments.map((each) => (each === augment ? { ...each, strong } : each)) })
              }
            >
              +10
            </Tick>
          )}
          <Button
            class="quiet"
            label={`Drop ${augment.ability}`}
            onTap={() => adjust({ augments: augments.filter((each) => each !== augment) })}
          >
            ✕
          </Button>
        </div>
      ))}
      <div class="row end">
        <Menu
          label="Augment from"
          value={owner}
          options={owners.map((each) => [each, each])}
          onPick={setOwner}
        />
        <Menu
          label="Add an augment"
          prompt="Add an augment…"
          options={abilities.map((each) => [each.label, `${each.label} ${signed(each.augment)}`])}
          onPick={(ability) => adjust({ augments: [...augments, { owner, ability }] })}
        />
      </div>
    </>
  );
}

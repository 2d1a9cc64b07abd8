/** Setting a contest up, at the table or as a scene. */

import { boardOf, MAIN_KINDS } from "../boards";
import { useLink, useOpposition, useSheet, useView } from "../context";
import type { Args } from "../link";
import { Button, Choice, Field, Menu } from "../parts/controls";
import { CATEGORY_CHOICES, capital } from "../parts/words";
import type { Instigator, Side } from "../view";
import type { FrameView } from "../wire";
import { type At, EntryEditor } from "./entry";

const AT_HAND = 6; // more names than this go into the menu

interface Props {
  frame: FrameView;
  at: At;
}

export function useKind(frame?: FrameView) {
  return useView().rules.kinds.find((each) => each.kind === frame?.kind) ?? { many: false, rated: true };
}

export function LongerKinds({ value, onPick }: { value?: string; onPick(kind: string): unknown }) {
  const longer = useView().rules.kinds.filter((each) => !MAIN_KINDS.includes(each.kind));
  const chosen = longer.some((each) => each.kind === value) ? value : "";
  return (
    <Menu
      label="A longer contest"
      prompt="Longer…"
      value={chosen}
      options={longer.map((each) => [each.kind, each.title])}
      onPick={onPick}
    />
  );
}

export function KindPicker({ value, onPick }: { value: string; onPick(kind: string): unknown }) {
  return (
    <div class="row">
      <Choice
        label="Kind of contest"
        hideLabel
        value={value}
        options={MAIN_KINDS.map((kind) => [kind, boardOf(kind).name])}
        onPick={onPick}
      />
      <LongerKinds value={value} onPick={onPick} />
    </div>
  );
}

export function FrameEditor({ frame, at }: Props) {
  const [link, { rated }] = [useLink(), useKind(frame)];
  const change = (changes: Args<"frame_contest">) => link.do("frame_contest", { ...at, ...changes });
  const lead = (side: Side) => frame.entries.find((each) => each.side === side);
  const starters: [Instigator, string][] = [
    ["first", lead(0)?.name ?? "The hero"],
    ["second", lead(1)?.name ?? "The opposition"],
  ];
  const first = lead(0);
  const opening = useSheet(first?.key)?.abilities.find((each) => each.label === first?.ability)?.category;
  const scene = "scene" in at; // its heroes are chosen when it is started
  return (
    <>
      <KindPicker value={frame.kind} onPick={(kind) => change({ kind })} />
      <Field
        class="title"
        label="Goal"
        hideLabel
        placeholder="What is at stake? (optional)"
        value={frame.goal}
        onSave={(goal) => change({ goal })}
      />
      {scene && <p class="muted small">Players see the goal as soon as the scene is started.</p>}
      <div class="row apart">
        <Choice<Instigator>
          label={rated ? "Who started it" : "Who is Active"}
          value={frame.instigator}
          options={rated ? [...starters, ["both", "Both"]] : starters}
          onPick={(instigator) => change({ instigator })}
        />
        {(!rated || scene) && (
          <Choice
            label="Category"
            value={frame.category}
            options={CATEGORY_CHOICES}
            onPick={(category) => change({ category })}
          />
        )}
      </div>
      {!rated && opening && opening !== frame.category && (
        <p class="row small">
          {first?.ability} is a {capital(opening)} ability.
          <Button onTap={() => change({ category: opening })}>Make the contest {capital(opening)}</Button>
        </p>
      )}
      <div class={scene ? "" : "sides"}>
        {!scene && <SideEditor frame={frame} at={at} side={0} />}
        <SideEditor frame={frame} at={at} side={1} />
      </div>
    </>
  );
}

function SideEditor({ frame, at, side }: Props & { side: Side }) {
  const [link, { heroes, rules }, { many, rated }] = [useLink(), useView(), useKind(frame)];
  const entries = frame.entries.filter((each) => each.side === side);
  const inside = (key: number) => entries.some((each) => each.key === key);
  const opposition = useOpposition();
  const atHand = side ? opposition.slice(-AT_HAND) : heroes;
  const others = (side ? [...opposition, ...heroes] : opposition).filter(
    (each) => !atHand.some(({ key }) => key === each.key),
  );
  const enter = (who: Args<"enter">["who"]) => link.do("enter", { ...at, who, side });
  const bare = entries.find((each) => each.choices?.resistance);
  return (
    <fieldset class={`stack side-${side}`}>
      <legend class="eyebrow ink">{side ? "Against" : many ? "Heroes" : "Hero"}</legend>
      <div class="row chips">
        {atHand.map(({ key, name }) => (
          <Button
            key={key}
            pressed={inside(key)}
            onTap={() => (inside(key) ? link.do("leave", { ...at, who: key }) : enter({ key }))}
          >
            {name}
          </Button>
        ))}
        {side === 1 && (!bare || (many && rated)) && (
          <Button onTap={() => enter(rules.settings.resistance)}>{rated ? "A number" : "An obstacle"}</Button>
        )}
        {others.length > 0 && (
          <Menu
            label={side ? "Another opponent" : "Someone else"}
            prompt="Other…"
            options={others.map(({ key, name }) => [`${key}`, name])}
            onPick={(key) => enter({ key: Number(key) })}
          />
        )}
      </div>
      {entries.map(
        ({ choices, ...entry }) =>
          choices && (
            <EntryEditor
              key={entry.key}
              frame={frame}
              entry={{ ...entry, ...choices }}
              at={at}
              rated={rated}
              crowded={entries.length > 1}
            />
          ),
      )}
    </fieldset>
  );
}

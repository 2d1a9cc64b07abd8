/** Setting a contest up, at the table or as a scene. */

import { boardOf } from "../boards";
import { useLink, useOpposition, useSheet, useView } from "../context";
import type { Args } from "../link";
import { Button, Choice, Menu, Tick } from "../parts/controls";
import { Field } from "../parts/field";
import { Finder } from "../parts/finder";
import { CATEGORY_CHOICES, capital } from "../parts/words";
import type { Category, Instigator, Member, Side } from "../view";
import type { FrameView, OtherView } from "../wire";
import { type At, EntryEditor } from "./entry";

interface Props {
  frame: FrameView;
  at: At;
  /** The opponents to offer before any others. */
  first?: number[];
}

export function useKind(frame?: FrameView) {
  return useView().rules.kinds.find((each) => each.kind === frame?.kind) ?? { many: false, rated: true };
}

/** The kinds that are a tap away. The others wait in a menu, as coins do at a table that has not played them. */
export const useMainKinds = () => (useView().rules.boxes ? ["coins", "d20"] : ["d20"]);

export function LongerKinds({ value, onPick }: { value?: string; onPick(kind: string): unknown }) {
  const main = useMainKinds();
  const longer = useView().rules.kinds.filter((each) => !main.includes(each.kind));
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
        options={useMainKinds().map((kind) => [kind, boardOf(kind).name])}
        onPick={onPick}
      />
      <LongerKinds value={value} onPick={onPick} />
    </div>
  );
}

export function FrameEditor(props: Props) {
  const { frame, at } = props;
  const [link, { rated }, { rules }] = [useLink(), useKind(frame), useView()];
  const change = (changes: Args<"frame_contest">) => link.do("frame_contest", { ...at, ...changes });
  const named = (side: Side, fallback: string) => {
    const [lead, ...others] = frame.entries.filter((each) => each.side === side);
    return (rated && others.length ? ["The heroes", "The opposition"][side] : lead?.name) ?? fallback;
  };
  const starters: [Instigator, string][] = [
    ["first", named(0, "The hero")],
    ["second", named(1, "The opposition")],
  ];
  const lead = frame.entries.find((each) => !each.side);
  const opening = useSheet(lead?.key)?.abilities.find((each) => each.label === lead?.ability)?.category;
  const scene = "scene" in at;

  // Who started it makes no difference to a single roll, unless it breaks ties or a house rule asks.
  const level =
    !rules.settings.house_rules.length &&
    rules.settings.ties !== "instigator" &&
    ["d20", "group"].includes(frame.kind);
  return (
    <>
      <div class="row">
        <Field
          class="title grow wide"
          label="Goal"
          hideLabel
          placeholder="What is at stake? (optional)"
          value={frame.goal}
          words
          onSave={(goal, was) => change({ goal, was })}
        />
        {!frame.deed && <KindPicker value={frame.kind} onPick={(kind) => change({ kind })} />}
      </div>
      {scene && (
        <p class="muted small">
          Players see the goal once the contest starts. Heroes may be chosen now or then. A resistance such as
          “base+5”, or one tapped by its name, is worked out then.
        </p>
      )}
      <div class="row apart inline">
        {!level && (
          <Choice<Instigator>
            label={rated ? "Who started it" : "Who is Active"}
            value={frame.instigator}
            options={rated ? [...starters, ["both", "Both"]] : starters}
            onPick={(instigator) => change({ instigator })}
          />
        )}
        {(frame.climax || (frame.kind === "scored" && rules.features.climax.length > 0)) && (
          <Tick on={Boolean(frame.climax)} onTap={(climax) => change({ climax })}>
            The climax
          </Tick>
        )}
        {(!rated || frame.category || (scene && rules.boxes)) && (
          <Choice<Category | "">
            label="Category"
            value={frame.category ?? ""}
            options={rated ? [...CATEGORY_CHOICES, ["", "Any"]] : CATEGORY_CHOICES}
            onPick={(category) => change({ category })}
          />
        )}
      </div>
      {!rated && opening && opening !== frame.category && (
        <p class="row small">
          {lead?.ability} is a {capital(opening)} ability.
          <Button onTap={() => change({ category: opening })}>Make the contest {capital(opening)}</Button>
        </p>
      )}
      <div class="sides">
        <SideEditor {...props} side={0} />
        <SideEditor {...props} side={1} />
      </div>
    </>
  );
}

function SideEditor({ frame, at, first = [], side }: Props & { side: Side }) {
  const [link, { heroes, rules }, { many, rated }] = [useLink(), useView(), useKind(frame)];
  const entries = frame.entries.filter((each) => each.side === side);
  const inside = ({ key }: Member) => entries.some((each) => each.key === key);
  const opposition = useOpposition();
  const place = ({ key, at_hand }: OtherView) => (first.includes(key) ? -1 : at_hand);
  const atHand: Member[] = side ? opposition.filter(place).sort((a, b) => place(a) - place(b)) : heroes;
  // Where several may stand together, each has a line below, and needs no chip as well.
  const offered = atHand.filter((each) => !(inside(each) && entries.length > 1));
  const others = [...new Set([...atHand, ...opposition, ...heroes])].filter(
    (each) => !offered.includes(each) && !inside(each),
  );
  const enter = (who: Args<"enter">["who"]) => link.do("enter", { ...at, who, side });
  const bare = entries.find((each) => each.choices?.resistance);
  const absent = heroes.filter(
    (hero) => !hero.out_of_play && !frame.entries.some(({ key }) => key === hero.key),
  );
  return (
    <fieldset class={`stack side-${side}`}>
      <legend class="eyebrow ink">{side ? "Against" : many ? "Heroes" : "Hero"}</legend>
      {!frame.deed && (
        <div class="row chips">
          {offered.map((each) => (
            <Button
              key={each.key}
              pressed={inside(each)}
              onTap={() =>
                inside(each) ? link.do("leave", { ...at, who: each.key }) : enter({ key: each.key })
              }
            >
              {each.name}
            </Button>
          ))}
          {side === 0 && heroes.length > 1 && absent.length > 0 && (
            <Button onTap={() => link.do("enter_party", at)}>Whole party</Button>
          )}
          {side === 1 && (!bare || (many && rated)) && (
            <Button onTap={() => enter(rules.settings.resistance)}>
              {rated ? "A number" : "An obstacle"}
            </Button>
          )}
          <Finder
            text="Other…"
            label={side ? "Another opponent" : "Someone else"}
            among={others}
            onPick={(key) => enter({ key })}
          />
        </div>
      )}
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

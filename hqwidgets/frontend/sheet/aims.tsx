/** Contests with an aim, begun from what they are aimed at: a flaw, a penalty or a resource. */

import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { useFeatures, useIsNarrator, useLink, useView } from "../context";
import { Why } from "../learn/why";
import type { Args } from "../link";
import { Button, Menu, More } from "../parts/controls";
import type { AbilityView, ConditionView, HeroView, SheetView } from "../wire";

/** What a page does once a contest has been started or asked for, such as turning to the table. */
export const OnContest = createContext<(() => void) | undefined>(undefined);

export const usePlaysAims = () => useView().rules.features.attempts;

/** The Narrator starts one, and a player asks for it. */
function useAttempt() {
  const [link, narrator, onContest] = [useLink(), useIsNarrator(), useContext(OnContest)];
  return async (args: Args<"attempt">) =>
    (await link.do(narrator ? "attempt" : "propose_attempt", args)) && onContest?.();
}

/** A button for a player's own hero, and for the Narrator a menu of the heroes. */
function ByWhom({ words, of, aim }: { words: string; of: string; aim: Omit<Args<"attempt">, "who"> }) {
  const [attempt, { heroes, seat }] = [useAttempt(), useView()];
  if (seat.role === "screen" || heroes.some((each) => each.name === seat.name && each.out_of_play))
    return null;
  if (seat.name) {
    return (
      <Button label={`${words}: ${of}`} onTap={() => attempt({ ...aim, who: 0 })}>
        {words}
      </Button>
    );
  }
  return (
    <Menu
      label={`${words}: ${of}`}
      prompt={`${words}…`}
      options={heroes.filter((each) => !each.out_of_play).map(({ key, name }) => [`${key}`, `${name} tries`])}
      onPick={(key) => attempt({ ...aim, who: Number(key) })}
    />
  );
}

const isPenalty = ({ healed_against }: ConditionView) => healed_against !== null;

export function Recover({ hero, what }: { hero: HeroView; what: string }) {
  const [{ heroes }, plays] = [useView(), usePlaysAims()];
  const hurt = what === "resolve" || hero.conditions.some((each) => each.name === what && isPenalty(each));
  if (!plays || !hurt || !heroes.some(({ name }) => name === hero.name)) return null;
  return <ByWhom words="Recover" of={what} aim={{ deed: "recovery", at: hero.name, what }} />;
}

/** For a player: the penalties of the other heroes. */
export function HelpRecover() {
  const [attempt, { heroes, seat }, plays] = [useAttempt(), useView(), usePlaysAims()];
  const hurts = heroes.flatMap(({ name, conditions }) =>
    conditions
      .filter((each) => name !== seat.name && isPenalty(each))
      .map((each) => ({ at: name, what: each.name })),
  );
  if (!plays || !seat.name || !hurts.length) return null;
  return (
    <Menu
      label="Help a friend recover"
      prompt="Help a friend recover…"
      options={hurts.map(({ at, what }, index) => [`${index}`, `${at}: ${what}`])}
      onPick={(index) => attempt({ deed: "recovery", who: 0, what: "", ...hurts[Number(index)] })}
    />
  );
}

/** For the Narrator: a benefit and a consequence become their sum, or cancel outright. */
export function Offset({ hero: { key: who, conditions } }: { hero: HeroView }) {
  const [link, plays, [chosen, choose]] = [
    useLink(),
    useFeatures().flat_conditions,
    useState<Record<string, string>>({}),
  ];
  const sides = {
    Benefit: conditions.filter((each) => each.modifier > 0),
    Consequence: conditions.filter((each) => each.modifier < 0),
  };
  const [benefit, consequence] = Object.entries(sides).map(
    ([label, among]) => (among.find(({ name }) => name === chosen[label]) ?? among[0])?.name,
  );
  if (!useIsNarrator() || !plays || !benefit || !consequence) return null;
  return (
    <More summary="Set a benefit against a consequence">
      {Object.entries(sides).map(([label, among], index) => (
        <Menu
          key={label}
          label={label}
          value={index ? consequence : benefit}
          options={among.map(({ name, effect }) => [name, `${effect} · ${name}`])}
          onPick={(name) => choose({ ...chosen, [label]: name })}
        />
      ))}
      <div class="row">
        <Button onTap={() => link.do("offset", { who, benefit, consequence })}>Keep their sum</Button>
        <Button onTap={() => link.do("offset", { who, benefit, consequence, cancel: true })}>
          Cancel both
        </Button>
      </div>
    </More>
  );
}

interface Props {
  sheet: SheetView;
  ability: AbilityView;
}

export function FlawMoves({ sheet, ability }: Props) {
  const [attempt, link, narrator, { settings, features }] = [
    useAttempt(),
    useLink(),
    useIsNarrator(),
    useView().rules,
  ];
  const aim = { who: sheet.key, what: ability.key };
  return (
    <div class="row">
      {features.rolled_hindrances && (
        <Button onTap={() => attempt({ ...aim, deed: "hindrance" })}>Roll to see if it hinders</Button>
      )}
      <Button onTap={() => attempt({ ...aim, deed: "resist" })}>Resist it</Button>
      {narrator && settings.improvement === "experience" && (
        <Button onTap={() => link.do("award_xp", { who: sheet.key, ability: ability.key })}>
          Give in: 1 XP
        </Button>
      )}
      <Why topic="flaws" />
    </div>
  );
}

export function ResourceMoves({ sheet, ability }: Props) {
  const [link, narrator, { depletion, condition_step: step }] = [useLink(), useIsNarrator(), useFeatures()];
  const aim = { at: sheet.name, what: ability.key };
  const shift = (change: number | null) =>
    link.do("shift_resource", { who: sheet.key, resource: ability.key, change });
  return (
    <>
      <div class="row">
        <ByWhom words="Draw on it" of={ability.label} aim={{ ...aim, deed: "draw" }} />
        {!depletion.length && (
          <ByWhom words="Bolster it" of={ability.label} aim={{ ...aim, deed: "bolster" }} />
        )}
        <Why topic="communities" />
      </div>
      {narrator && (
        <div class="row">
          <Button repeats onTap={() => shift(-step)}>
            Lower by {step}
          </Button>
          <Button repeats onTap={() => shift(step)}>
            Raise by {step}
          </Button>
          {Boolean(ability.shift) && <Button onTap={() => shift(null)}>Restore</Button>}
        </div>
      )}
    </>
  );
}

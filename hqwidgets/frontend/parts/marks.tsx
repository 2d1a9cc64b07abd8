/** Small pictures of the game's things. */

import { useIsNarrator, useLink, useView } from "../context";
import type { ConditionView, HeroView, OddsView, RatingView } from "../wire";
import { Button } from "./controls";
import { Portrait } from "./pictures";
import { capital, listed, percent, plural, tone } from "./words";

const MOST_MARKS = 5;

/** Hero Points as diamonds, and if `spelt` in words as well. */
export function Points({ points, spelt, shared }: { points: number; spelt?: boolean; shared?: boolean }) {
  const words = `${plural(points, useView().rules.point_name)}${shared ? ", shared" : ""}`;
  const marks = points > MOST_MARKS ? `${spelt ? "" : points}◆` : "◆".repeat(points) || "◇";
  return (
    <span class="points">
      <span aria-hidden="true" class={points > MOST_MARKS ? "" : "pips"}>
        {marks}
      </span>{" "}
      <span class={spelt ? "muted" : "sr"}>{words}</span>
    </span>
  );
}

export function Rated({ rating }: { rating?: RatingView }) {
  if (!rating) return null;
  return (
    <span class="rated" dir="ltr">
      {rating.written}
      {rating.total > 20 && Number(rating.written) !== rating.total && <small> ({rating.total})</small>}
    </span>
  );
}

/** What ails or helps a hero: the name to mend it by, its words, and the class of its tag. */
export const afflictions = (hero: HeroView) => [
  ...(hero.out_of_play && !hero.conditions.some((each) => each.disables)
    ? [{ what: "out of play", words: "Out of play", tag: "tag hurt", benefit: false }]
    : []),
  ...(hero.resolve && hero.resolve[0] < hero.resolve[1]
    ? [{ what: "resolve", words: `Resolve ${hero.resolve.join(" of ")}`, tag: "tag hurt", benefit: false }]
    : []),
  ...hero.downgraded.map((what) => ({
    what,
    words: `${capital(what)} downgraded`,
    tag: "tag hurt",
    benefit: false,
  })),
  ...hero.conditions.map(({ name, effect, benefit }) => ({
    what: name,
    words: `${capital(effect)} · ${name}`,
    benefit,
    tag: benefit ? "tag benefit" : "tag hurt",
  })),
];

/** The points that the heroes share, if they do. It stands once, since it is not each one's. */
export function Pool() {
  const [link, narrator, { heroes, rules }] = [useLink(), useIsNarrator(), useView()];
  if (!rules.settings.shared_pool || !heroes[0]) return null;
  return (
    <div class="card summary">
      <span class="name">Shared pool</span>
      <Points points={heroes[0].points} spelt />
      {narrator &&
        !rules.settings.carry_over &&
        heroes[0].points < heroes.length * (rules.settings.session_points ?? 0) && (
          <Button onTap={() => link.do("refresh_points", {})}>Refresh the pool</Button>
        )}
    </div>
  );
}

export function HeroSummary({ hero }: { hero: HeroView }) {
  const { boxes, settings } = useView().rules;
  return (
    <>
      <span class="row">
        <Portrait of={hero} />
        <span class="grow">
          <span class="name">{hero.name}</span>
          <span class="row tight small">
            {!settings.shared_pool && <Points points={hero.points} />}
            {hero.career?.due ? (
              <span class="tag benefit">Advance due</span>
            ) : (
              hero.career &&
              settings.improvement === "experience" && <span class="muted">{hero.career.xp} XP</span>
            )}
            {boxes && (
              <span class="muted">
                {hero.fresh} of {hero.count}
                <span class="sr"> abilities</span> fresh
              </span>
            )}
          </span>
        </span>
      </span>
      <Afflicted hero={hero} benefit={false} />
      <Afflicted hero={hero} benefit />
    </>
  );
}

/** One line for all that ails a hero, or for all that helps. Their sheet has the rest. */
function Afflicted({ hero, benefit }: { hero: HeroView; benefit: boolean }) {
  const all = afflictions(hero).filter((each) => each.benefit === benefit);
  const names = all.map(({ what, words }) =>
    hero.conditions.some(({ name }) => name === what) ? what.replace(/ \(.*\)$/, "") : words,
  );
  const counted = [...new Set(names)].map((name) => {
    const count = names.filter((each) => each === name).length;
    return count > 1 ? `${name} × ${count}` : name;
  });
  if (!all[0]) return null;
  return (
    <span class={`${all[0].tag} one-line`} title={all.map(({ words }) => words).join("\n")}>
      {all[1] ? (benefit ? `${all.length} benefits` : counted.join(", ")) : all[0].words}
    </span>
  );
}

/** What a condition bears on, and how long it lasts. */
export const terms = ({ bears_on, lasts, disables }: ConditionView) =>
  [bears_on.length && !disables && `on ${listed(bears_on)}`, lasts].filter(Boolean).join(", ");

export function OddsBar({ odds }: { odds: OddsView }) {
  const words = odds.outcomes.map((each) => `${each.label}: ${percent(each.chance)}`);
  return (
    <div class="odds-bar" role="img" aria-label={words.join(", ")}>
      {odds.outcomes.map((each, index) => (
        <span key={each.label} class={tone(each.rank)} style={{ flexGrow: each.chance }} title={words[index]}>
          <span class="long">{words[index]}</span>
          <span class="short">{percent(each.chance)}</span>
        </span>
      ))}
    </div>
  );
}

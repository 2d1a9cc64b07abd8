/** Small pictures of the game's things. */
import { useView } from "../context";
import type { Hero, Odds, Rating } from "../view";
import { capital, percent, plural, tone } from "./words";

const MOST_MARKS = 5;

/** Hero Points as diamonds, and if `spelt` in words as well. */
export function Points({ points, spelt }: { points: number; spelt?: boolean }) {
  const words = plural(points, useView().rules.point_name);
  const marks = points > MOST_MARKS ? `◆ ${spelt ? "" : points}` : "◆".repeat(points) || "◇";
  return (
    <span class="points">
      <span aria-hidden="true">{marks}</span> <span class={spelt ? "muted" : "sr"}>{words}</span>
    </span>
  );
}

export function Rated({ rating }: { rating?: Rating }) {
  if (!rating) return null;
  return (
    <span class="rated">
      {rating.written}
      {rating.total > 20 && <small> ({rating.total})</small>}
    </span>
  );
}

/** What ails or helps a hero: the name to mend it by, its words, and the class of its tag. */
export const afflictions = (hero: Hero) => [
  ...(hero.out_of_play ? [{ what: "out of play", words: "Out of play", tag: "tag hurt" }] : []),
  ...hero.downgraded.map((what) => ({ what, words: `${capital(what)} downgraded`, tag: "tag hurt" })),
  ...hero.conditions.map(({ name, effect, benefit }) => ({
    what: name,
    words: `${capital(effect)} · ${name}`,
    tag: benefit ? "tag benefit" : "tag hurt",
  })),
];

export function HeroSummary({ hero }: { hero: Hero }) {
  return (
    <>
      <span class="row spread tight">
        <span class="name">{hero.name}</span>
        <Points points={hero.points} />
      </span>
      <span class="muted">
        {hero.fresh} of {hero.count} abilities fresh
      </span>
      {afflictions(hero).map(({ words, tag }, index) => (
        <span key={index} class={tag}>
          {words}
        </span>
      ))}
    </>
  );
}

export function OddsBar({ odds }: { odds: Odds }) {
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

import { useAnswer } from "../context";
import { Button } from "../parts/controls";
import { chanceOf, Stalemates } from "../parts/estimates";
import { OddsBar } from "../parts/marks";
import { plural } from "../parts/words";
import { usePreparation } from "./plans";

const SETTLE_MS = 120;

/** The odds of those whom a scene would start with, and of each hero alone. */
export function SceneOdds(props: { scene: number; onStart(hero: number): unknown }) {
  const { value, fresh } = useAnswer("scene_odds", { scene: props.scene }, usePreparation(), SETTLE_MS);
  if (!value) return null;
  const { party, heading, heroes, caveat } = value;
  return (
    <div class={`stack scene-odds ${fresh ? "" : "stale"}`}>
      {party && (
        <div class="odds">
          <p>
            <span class="name">The party wins {chanceOf(party)}</span> <span class="muted">{party.who}</span>
          </p>
          <OddsBar odds={party} />
          <p class="muted small">
            {party.assumption} <Stalemates odds={party} />
          </p>
        </div>
      )}
      {caveat && <p class="warning">{caveat}</p>}
      <h3 class="eyebrow">{heading}</h3>
      {heroes.map((odds) => (
        <div key={odds.key} class="hero-odds">
          <span>
            <b>{odds.name}</b> wins {chanceOf(odds)}
            <small class="muted block">
              {odds.ability || "No fitting ability"}
              {odds.uses !== null &&
                `: ${plural(odds.appropriate ? 2 : 1, "coin")}, ${plural(odds.uses, "use")}`}
            </small>
          </span>
          <OddsBar odds={odds} />
          <Button label={`Start with ${odds.name}`} onTap={() => props.onStart(odds.key)}>
            Start
          </Button>
        </div>
      ))}
    </div>
  );
}

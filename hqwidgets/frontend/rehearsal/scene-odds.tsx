import { useAnswer, useView } from "../context";
import { Button, More } from "../parts/controls";
import { chanceOf, Stalemates, WithPoints } from "../parts/estimates";
import { OddsBar } from "../parts/marks";
import { usePreparation } from "./plans";

const SETTLE_MS = 120;

interface Props {
  scene: number;
  onStart(hero: number): unknown;
}

/** The odds of the contest that a scene would start. */
export function SceneOdds(props: Props) {
  const { value, fresh } = useAnswer("scene_odds", { scene: props.scene }, usePreparation(), SETTLE_MS);
  const { heroes } = useView();
  if (!value) return null;
  const [party] = value.starts;
  return (
    <div class={`stack scene-odds ${fresh ? "" : "stale"}`}>
      {party && (
        <div class="odds">
          <p>
            <b>The party wins {chanceOf(party)}</b>
            <WithPoints odds={party} />
          </p>
          <p class="muted small">{party.who}</p>
        </div>
      )}
      {value.caveats.map((each) => (
        <p key={each} class="muted small">
          {each}
        </p>
      ))}
      {heroes.length > 0 && (
        <More summary="Each hero alone, and the odds in full">
          {party && (
            <div class="odds">
              <OddsBar odds={party} />
              <p class="muted small">
                {party.assumption} <Stalemates odds={party} />
              </p>
            </div>
          )}
          <EachAlone {...props} />
        </More>
      )}
    </div>
  );
}

/** The best first. A tap starts the scene with that hero. */
function EachAlone({ scene, onStart }: Props) {
  const { value } = useAnswer("scene_odds", { scene, alone: true }, usePreparation(), SETTLE_MS);
  const starts = [...(value?.starts ?? [])].sort((a, b) =>
    value?.more && a.margin ? 0 : b.victory - a.victory,
  );
  return starts.map((odds) => (
    <Button
      key={odds.hero}
      class="line"
      title={`Start with ${odds.name}`}
      onTap={() => odds.hero && onStart(odds.hero)}
    >
      <span class="sr">Start with </span>
      <span class="grow">
        {odds.who} wins <b>{chanceOf(odds)}</b>
        <WithPoints odds={odds} />
      </span>
      <span aria-hidden="true">▸</span>
    </Button>
  ));
}

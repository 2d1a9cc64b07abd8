import { useView } from "../context";
import { Button } from "../parts/controls";
import { HeroSummary, Pool } from "../parts/marks";

/** A card for each hero, which opens their sheet if there is somewhere to open it. */
export function Party({ onOpen }: { onOpen?(key: number): void }) {
  return (
    <>
      {useView().heroes.map((hero) =>
        onOpen ? (
          <Button key={hero.key} class="card summary" onTap={() => onOpen(hero.key)}>
            <HeroSummary hero={hero} />
          </Button>
        ) : (
          <div key={hero.name} class="card summary">
            <HeroSummary hero={hero} />
          </div>
        ),
      )}
      <Pool />
    </>
  );
}

import { useView } from "../context";
import { Button } from "../parts/controls";
import { HeroSummary, Pool } from "../parts/marks";
import type { HeroView } from "../wire";

/** A card for each hero, which can be tapped if that leads anywhere. */
export function Party(props: { onOpen?(hero: HeroView): void; isChosen?(hero: HeroView): boolean }) {
  const { onOpen, isChosen } = props;
  return (
    <>
      {useView().heroes.map((hero) =>
        onOpen ? (
          <Button key={hero.name} class="card summary" pressed={isChosen?.(hero)} onTap={() => onOpen(hero)}>
            <HeroSummary hero={hero} />
          </Button>
        ) : (
          <div key={hero.name} class="card summary" aria-current={isChosen?.(hero)}>
            <HeroSummary hero={hero} />
          </div>
        ),
      )}
      <Pool />
    </>
  );
}

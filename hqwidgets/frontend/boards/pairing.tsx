/** What a scored contest's two boards share: the duel's, and the melee's. */

import { useMove, withVerb } from "../contest/moves";
import { Choice } from "../parts/controls";
import { listed } from "../parts/words";
import { SIDES, type Side } from "../view";
import type { OfferView, PairingView } from "../wire";

export function Track({ points, length }: { points: number; length: number }) {
  return (
    <span class="track" role="img" aria-label={`${points} of ${length} points scored`}>
      {Array.from({ length }, (_, index) => (
        <i key={index} class={index < points ? "on" : ""} />
      ))}
      <b>{points}</b>
    </span>
  );
}

export function Tags({ pairing, side }: { pairing: PairingView; side: Side }) {
  const { stances, crowding, waiting, live, loser, yielded } = pairing;
  return (
    <>
      {stances[side] !== "normal" && <span class="tag">{stances[side]}</span>}
      {live && crowding[side] > 0 && <span class="tag">−{crowding[side]} outnumbered</span>}
      {waiting[side].length > 0 && <span class="tag">with {listed(waiting[side])}</span>}
      {loser === side && <span class="tag hurt">{yielded ? "disengaged" : "out"}</span>}
    </>
  );
}

export function Stances({ pairing, offers }: { pairing: PairingView; offers: OfferView[] }) {
  const move = useMove();
  return (
    <div class="row">
      {SIDES.map((side) => {
        const mine = withVerb(offers, "stance").filter((each) => each.by === pairing.throw.names[side]);
        return (
          mine.length > 0 && (
            <Choice
              key={side}
              label={`${pairing.throw.names[side]}’s stance`}
              value={pairing.stances[side]}
              options={mine.map((each) => [each.choice, each.label])}
              onPick={(stance) => move(mine.find((each) => each.choice === stance) as OfferView)}
            />
          )
        );
      })}
    </div>
  );
}

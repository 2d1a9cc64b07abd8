/** A prepared contest in a few lines: what will be played if the Narrator changes nothing. */

import { useOpenSheet } from "../context";
import { Button } from "../parts/controls";
import { Rated } from "../parts/marks";
import { beforeANumber, capital, listed, plural, signed } from "../parts/words";
import type { EntryView, FrameView } from "../wire";
import { useKind } from "./frame";

export function Brief({ frame, onChange }: { frame: FrameView; onChange(): void }) {
  const { rated } = useKind(frame);
  const sides = [0, 1].map((side) => frame.entries.filter((each) => each.side === side));
  const starter = sides[frame.instigator === "second" ? 1 : 0]?.[0]?.name;
  const terms = rated
    ? [
        frame.title,
        `${frame.instigator === "both" ? "both" : starter} started it`,
        frame.assured && "assured",
        frame.climax && "the climax",
      ]
    : [frame.title, capital(frame.category ?? ""), `${starter} is Active`];
  return (
    <>
      <div class="row spread">
        <div>
          <p class="eyebrow">{terms.filter(Boolean).join(" · ")}</p>
          {frame.goal && <h2>{frame.goal}</h2>}
        </div>
        <Button onTap={onChange}>Change the set-up</Button>
      </div>
      <div class="sides">
        {sides.map((entries, side) => (
          <ul key={side} class={`stack side-${side}`} aria-label={side ? "Against" : "Heroes"}>
            {entries.map((each, place) => (
              <Line key={each.key} entry={each} rated={rated} ally={!rated && place > 0} />
            ))}
          </ul>
        ))}
      </div>
    </>
  );
}

function Line({ entry, rated, ally }: { entry: EntryView; rated: boolean; ally: boolean }) {
  const { choices, parts = [] } = entry;
  const sheet = useOpenSheet(choices?.resistance ? undefined : entry.key);
  const idle = rated
    ? sheet?.conditions.filter((x) => !x.bears_on.length && !choices?.conditions.includes(x.name))
    : [];
  const words = [
    ally ? "an ally" : entry.ability,
    ...parts.slice(1).map(([label, amount]) => `${beforeANumber(label)} ${signed(amount)}`),
    ...(sheet?.conditions ?? [])
      .filter(
        ({ name }) => rated && choices?.conditions.includes(name) && !parts.some(([label]) => label === name),
      )
      .map(({ name, effect }) => `${name}: ${effect}`),
    idle?.length && `not counting ${listed(idle.map((each) => each.name))}`,
  ];
  return (
    <li class="entry row spread nowrap">
      <div>
        <b>
          {entry.name}
          {(choices?.count ?? 1) > 1 && ` × ${choices?.count}`}
        </b>
        <p class="muted small">{words.filter(Boolean).join(", ")}</p>
      </div>
      {rated ? (
        <span class="total ink">
          <Rated rating={entry.rating} />
        </span>
      ) : (
        !ally && (
          <span class="ink">{plural(choices?.appropriate && !choices.downgraded ? 2 : 1, "coin")}</span>
        )
      )}
    </li>
  );
}

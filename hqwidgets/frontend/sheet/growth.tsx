/** A hero's experience and advances, at a table that plays with them. */

import { useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import { Why } from "../learn/why";
import { Button, More } from "../parts/controls";
import { plural } from "../parts/words";
import type { HeroView, SheetView } from "../wire";
import { AdvancePicker } from "./advance";

/** The XP towards the next advance, with the Narrator's buttons to change them or to mark a milestone. */
export function Experience({ hero }: { hero: HeroView }) {
  const [link, narrator, { settings }] = [useLink(), useIsNarrator(), useView().rules];
  const { career, key: who, name } = hero;
  if (!career) return null;
  if (settings.improvement !== "experience") {
    return (
      <>
        <span class="grow muted">
          {career.due ? `${plural(career.due, "advance")} due` : "Advances come at milestones"}
        </span>
        {narrator && (
          <Button label={`Give ${name} an advance`} onTap={() => link.do("give_advance", { who })}>
            Give an advance
          </Button>
        )}
      </>
    );
  }
  const award = (points: number) => link.do("award_xp", { who, points });
  return (
    <>
      <span class="grow experience">
        <b>{career.xp}</b> of {settings.advance_cost} XP
        <span class="gauge block" aria-hidden="true">
          <i style={{ width: `${Math.min(100, (100 * career.xp) / (settings.advance_cost || 1))}%` }} />
        </span>
      </span>
      {narrator && (
        <>
          <Button repeats label={`Take 1 XP from ${name}`} disabled={!career.xp} onTap={() => award(-1)}>
            −
          </Button>
          <Button repeats label={`Give ${name} 1 XP`} onTap={() => award(1)}>
            +
          </Button>
        </>
      )}
    </>
  );
}

/** The way into the picker, once there is something to pick. */
function Advancing({ sheet }: { sheet: SheetView }) {
  const [whole, setWhole] = useState<boolean>();
  const { career } = sheet;
  if (!career || sheet.read_only) return null;
  return (
    <>
      {career.due > 0 && (
        <Button class="primary" onTap={() => setWhole(true)}>
          Take an advance
        </Button>
      )}
      {career.banked > 0 && (
        <Button onTap={() => setWhole(false)}>Spend {plural(career.banked, "banked point")}</Button>
      )}
      {whole !== undefined && (
        <AdvancePicker sheet={sheet} whole={whole} onClose={() => setWhole(undefined)} />
      )}
    </>
  );
}

export function Growth({ sheet }: { sheet: SheetView }) {
  if (!sheet.career) return null;
  return (
    <div class="row">
      <Experience hero={sheet} />
      <Why topic="experience" />
      <Advancing sheet={sheet} />
    </div>
  );
}

export function Advances({ sheet: { career } }: { sheet: SheetView }) {
  if (!career?.advances?.length) return null;
  return (
    <More summary={`Advances so far${career.xp_spent ? `, for ${career.xp_spent} XP` : ""}`}>
      <ol class="stack">
        {career.advances.map((words, index) => (
          <li key={index}>{words}</li>
        ))}
      </ol>
    </More>
  );
}

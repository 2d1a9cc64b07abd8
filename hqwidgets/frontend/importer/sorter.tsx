import { useState } from "preact/hooks";
import { useView } from "../context";
import { Button } from "../parts/controls";
import { CATEGORY_CHOICES } from "../parts/words";
import type { Category } from "../view";
import { abilityCount, arranged, type DraftProps, withChanged } from "./draft";

/** Sorts abilities into categories at one tap or key each. */
export function Sorter({ draft, onChange }: DraftProps) {
  const { boxes } = useView().rules;
  // The rows dealt with so far, or nothing while the sorter is put away.
  const [seen, setSeen] = useState<number[]>();
  const unsorted = arranged(draft.rows).flatMap(([, rows]) => rows.filter((row) => !row.category));
  const left = unsorted.filter((row) => !seen?.includes(row.id));
  const [row] = left;
  if (!unsorted.length || !boxes) return null;
  if (!seen || !row)
    return <Button onTap={() => setSeen([])}>Sort {abilityCount(unsorted.length)} into categories</Button>;
  const sort = (category: Category | null) => {
    onChange(withChanged(draft, row.id, { category }));
    setSeen([...seen, row.id]);
  };
  const back = () => {
    onChange(withChanged(draft, seen.at(-1) ?? row.id, { category: null }));
    setSeen(seen.slice(0, -1));
  };
  // Plain buttons, since a quick second tap in the same place is meant for the next ability.
  return (
    <fieldset class="prompt sorter stack" aria-label="Sort into categories">
      <span class="eyebrow">
        {left.length} to sort<span class="keys"> · keys P, M, S</span>
      </span>
      <p class="name" aria-live="polite">
        {row.name}
      </p>
      <div class="row nowrap">
        {CATEGORY_CHOICES.map(([category, words]) => (
          <button
            key={category}
            type="button"
            class="primary grow"
            aria-keyshortcuts={category[0]}
            ref={(button) => {
              if (category === "physical" && document.activeElement === document.body)
                button?.focus({ preventScroll: true });
            }}
            onClick={() => sort(category)}
          >
            {words}
          </button>
        ))}
      </div>
      <div class="row spread">
        <Button class="quiet" disabled={!seen.length} onTap={back}>
          Back
        </Button>
        <button type="button" class="quiet" onClick={() => sort(null)}>
          Skip
        </button>
        <Button class="quiet" onTap={() => setSeen(undefined)}>
          Stop sorting
        </Button>
      </div>
    </fieldset>
  );
}

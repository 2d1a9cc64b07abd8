import { useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import { Why } from "../learn/why";
import { Button, Dialog, Input } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { plural } from "../parts/words";
import type { SheetView } from "../wire";

const SIZES = ["It builds on the story so far", "It is new", "It settles a conflict or reveals a secret"];

/** A lucky fact, bought with story points. The Narrator makes it true, and a player asks for it. */
export function PlotEdit({ sheet }: { sheet: SheetView }) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const [open, setOpen] = useState(false);
  const [fact, setFact] = useDraft("plot edit", "");
  const send = async (cost: number) => {
    if (!(await link.do(narrator ? "edit_plot" : "ask_to_edit_plot", { who: sheet.key, fact, cost }))) return;
    setFact("");
    setOpen(false);
  };
  return (
    <>
      <Button disabled={!sheet.points} onTap={() => setOpen(true)}>
        Edit the plot
      </Button>
      {open && (
        <Dialog title="A plot edit" onClose={() => setOpen(false)}>
          <Input
            label="A lucky fact"
            rows={2}
            placeholder="The ferryman is my uncle."
            value={fact}
            onType={setFact}
          />
          {SIZES.map((words, index) => (
            <Button
              key={words}
              disabled={!fact.trim() || index >= sheet.points}
              onTap={() => send(index + 1)}
            >
              {words}: {plural(index + 1, rules.point_name)}
            </Button>
          ))}
          <p class="muted small">
            {!narrator && "Nothing is spent unless the Narrator allows it."} <Why topic="plot" />
          </p>
        </Dialog>
      )}
    </>
  );
}

/** A player's way to ask for a contest. */

import { KindPicker } from "../contest/frame";
import { useLink, useView } from "../context";
import { Button, Input, Menu } from "../parts/controls";
import { useDraft } from "../parts/memory";
import type { SheetView } from "../wire";

const useProposal = () =>
  useDraft<(Record<"kind" | "goal" | "ability" | "against", string> & { among?: string[] }) | null>(
    "proposal",
    null,
  );

/** Opens the form, and is gone while that is open. */
export function Propose({ onTap }: { onTap?(): void }) {
  const [[draft, setDraft], { rules }] = [useProposal(), useView()];
  const begin = () => {
    setDraft({ kind: rules.settings.board, goal: "", ability: "", against: "" });
    onTap?.();
  };
  return draft ? null : (
    <Button class="primary" onTap={begin}>
      Propose a contest
    </Button>
  );
}

/** For a board by itself. */
export function Asking() {
  const { seat, sheets, bout } = useView();
  const [sheet] = sheets;
  if (seat.role !== "player" || !sheet?.count) return null;
  return (
    <>
      <Proposal sheet={sheet} />
      {(!bout || bout.contest?.over) && <Propose />}
    </>
  );
}

export function Proposal({ sheet }: { sheet: SheetView }) {
  const [link, { heroes }, [draft, setDraft]] = [useLink(), useView(), useProposal()];
  if (!draft) return null;
  // Players are sent no keys, so a rival who has been renamed is known by the place of the name that has gone.
  const names = heroes.map((each) => each.name);
  const { among = names, ...asked } = draft;
  const renamed = among.length === names.length ? names[among.indexOf(draft.against)] : "";
  const against = names.includes(draft.against)
    ? draft.against
    : renamed && !among.includes(renamed)
      ? renamed
      : "";
  const set = (field: keyof typeof asked) => (value: string) =>
    setDraft({ ...asked, against, among: names, [field]: value });
  const rivals = heroes.filter((each) => each.name !== sheet.name).map(({ name }) => [name, name] as const);
  const send = async () => {
    setDraft(null); // at once, since the tap is kept even if the page is not
    const ability = draft.ability && Number(draft.ability);
    if (!(await link.do("propose_contest", { ...asked, against, who: sheet.key, ability })))
      setDraft((since) => since ?? draft);
  };
  return (
    <section class="card stack">
      <h2>Propose a contest</h2>
      <Input label="What do you want?" value={draft.goal} onType={set("goal")} />
      <Menu
        label="With which ability?"
        value={draft.ability}
        onPick={set("ability")}
        options={[
          ["", "Choose later"],
          ...sheet.abilities.map(({ key, label }) => [`${key}`, label] as const),
        ]}
      />
      <Menu
        label="Against"
        value={against}
        options={[["", "The Narrator’s choice"], ...rivals]}
        onPick={set("against")}
      />
      <KindPicker value={draft.kind} onPick={set("kind")} />
      <div class="row">
        <Button class="primary" onTap={send}>
          Ask the Narrator
        </Button>
        <Button onTap={() => setDraft(null)}>Cancel</Button>
      </div>
    </section>
  );
}

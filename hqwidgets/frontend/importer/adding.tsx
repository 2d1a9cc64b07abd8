/** The last step of importing or building: one `add`, after a question about any name that is taken. */

import { useRef, useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Choice, Dialog, Tick } from "../parts/controls";
import type { Character, CheckedArrival } from "../wire";
import { type Draft, type Stuck, stuckOn } from "./draft";
import type { Standing } from "./reading";

export interface Arrival {
  draft: Draft;
  hidden?: boolean;
  standing?: Standing;
  /** Whether they are hidden by their file, and not by the Narrator’s choice. */
  unchosen?: boolean;
}

type IfPresent = "replace" | "update" | "keep_both" | "skip";
type Ready = Arrival & CheckedArrival;

const CHOICES: [IfPresent, string][] = [
  ["replace", "Replace"],
  ["keep_both", "Keep both"],
  ["skip", "Leave out"],
];

export type OnAdded = (names: string[], keys: number[]) => void;

interface Props {
  creating?: boolean;
  onAdded: OnAdded;
  onStuck(stuck: Stuck): void;
}

export function useAdding({ creating = false, onAdded, onStuck }: Props) {
  const link = useLink();
  const [asking, setAsking] = useState<Ready[]>();
  const busy = useRef(false);

  // Adding takes several messages, and a second tap between two of them must not start it again.
  const once = async (work: () => Promise<void>) => {
    if (busy.current) return;
    busy.current = true;
    await work().finally(() => {
      busy.current = false;
    });
  };

  const send = async (ready: Ready[], choices: IfPresent[] = []) => {
    setAsking(undefined);
    const before = new Set(await link.ask("cast_names", {}));
    const replaces = (index: number) =>
      ["replace", "update"].includes(choices[index] ?? "") &&
      before.has(ready[index]?.taken ?? "") &&
      ready.findIndex(({ taken }) => taken === ready[index]?.taken) === index;
    const members = ready.map(({ character, draft, hidden, standing, unchosen }, index) => ({
      character: character as Character,
      portrait: draft.portrait,
      hidden,
      // Whoever is replaced keeps their standing, unless another than the usual one was chosen.
      standing: standing === "hero" || (unchosen && replaces(index)) ? undefined : standing,
    }));
    const if_present = ready.map(({ taken }, index) => (taken && choices[index]) || "refuse");
    const added = await link.do("add", { members, if_present });
    if (!added) return;
    const joined = (await link.ask("cast_names", {}))?.filter((name) => !before.has(name)) ?? [];
    const replaced = ready.flatMap(({ taken }, index) => (taken && replaces(index) ? taken : []));
    onAdded([...joined, ...replaced], added.result);
  };

  const add = (arrivals: Arrival[]) =>
    once(async () => {
      const drafts = arrivals.map((each) => each.draft);
      const checks = await link.ask("check_arrivals", { drafts, creating });
      if (!checks) return;
      const ready = checks.map((check, index) => ({ ...check, ...(arrivals[index] as Arrival) }));
      const stuck = ready.find((each) => !each.character);
      if (stuck) onStuck(stuckOn(stuck.draft, stuck));
      else if (ready.some((each) => each.taken)) setAsking(ready);
      else await send(ready);
    });

  const question = asking && (
    <Taken
      arrivals={asking}
      onAnswer={(choices) => once(() => send(asking, choices))}
      onClose={() => setAsking(undefined)}
    />
  );
  return { add, question };
}

function Taken(props: { arrivals: Ready[]; onAnswer(choices: IfPresent[]): void; onClose(): void }) {
  const { arrivals, onClose } = props;
  const [keeping, setKeeping] = useState(true);
  const onAnswer = (answers: IfPresent[]) =>
    props.onAnswer(answers.map((each) => (each === "replace" && keeping ? "update" : each)));
  const names = arrivals.map((each) => each.taken);
  const all = (choice: IfPresent) => names.map(() => choice);
  const [choices, setChoices] = useState(all("keep_both"));
  const taken = names.filter(Boolean);
  const several = taken.length > 1;
  return (
    <Dialog
      title={several ? `${taken.length} names are taken` : `${taken[0]} is already here`}
      onClose={onClose}
    >
      <p class="muted">
        Replacing keeps their seat, their standing, and all that the new sheet is silent on, such as
        categories, boxes and notes. Keeping both numbers the newcomer.
      </p>
      {arrivals.some((each) => each.if_replaced.join() !== each.if_updated.join()) && (
        <Tick on={keeping} onTap={setKeeping}>
          Keep the abilities that the new sheet leaves out
        </Tick>
      )}
      {arrivals.map(
        ({ taken, if_replaced, if_updated }, index) =>
          taken && (
            <p key={index} class="warning">
              <b>Replacing {taken}:</b>{" "}
              {(keeping ? if_updated : if_replaced).join(" ") || "It changes no ability."}
            </p>
          ),
      )}
      <div class="row">
        {CHOICES.slice(0, names.length > 1 ? 3 : 2).map(([choice, words]) => (
          <Button key={choice} class={several ? "" : "big"} onTap={() => onAnswer(all(choice))}>
            {several ? `${words}, for all` : words}
          </Button>
        ))}
      </div>
      {several && (
        <>
          {names.map(
            (name, index) =>
              name && (
                <Choice
                  key={index}
                  label={name}
                  value={choices[index] ?? "keep_both"}
                  options={CHOICES}
                  onPick={(choice) => setChoices(choices.map((old, at) => (at === index ? choice : old)))}
                />
              ),
          )}
          <Button class="primary" onTap={() => onAnswer(choices)}>
            Add as chosen
          </Button>
        </>
      )}
    </Dialog>
  );
}

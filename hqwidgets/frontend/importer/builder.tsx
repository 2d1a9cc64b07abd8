/** Creating a character. The Narrator adds it, and a player sends it to the Narrator. */

import { useState } from "preact/hooks";
import { useAnswer, useIsNarrator, useLink, useView } from "../context";
import { Button, Choice, Dialog, Input } from "../parts/controls";
import { Rated } from "../parts/marks";
import { useDraft } from "../parts/memory";
import { listed } from "../parts/words";
import type { BudgetView, CheckedDraft, SheetView } from "../wire";
import { type OnAdded, useAdding } from "./adding";
import {
  type Draft,
  type DraftProps,
  type Row,
  rowOf,
  type Stuck,
  stuckOn,
  withAbilities,
  withChanged,
} from "./draft";
import { Listing } from "./listing";
import { Phrases } from "./phrases";
import { Rows } from "./rows";
import { Sorter } from "./sorter";

interface Work {
  draft: Draft;
  way: "list" | "words";
  sent?: boolean;
  /** The player's sheet when this was sent. Once that has changed, the next draft starts from it afresh. */
  over?: string;
}

const MOST_SPENT = 99;
const DISTINGUISHING = 5; // what makes a breakout +10

export function Builder({ onAdded }: { onAdded: OnAdded }) {
  const [link, narrator, { seat, rules, sheets, requests }] = [useLink(), useIsNarrator(), useView()];
  const own = narrator ? undefined : sheets[0];
  const blank: Work = {
    draft: { name: seat.unnamed ? "" : (seat.name ?? ""), rows: [] },
    way: "list",
  };
  const present = JSON.stringify(own?.abilities.map(({ label, rating }) => [label, rating]));
  // A player's draft stays on their device even once sent, since the Narrator may turn it down.
  const [kept, setWork] = useDraft<Work | null>("new character", null);
  const fresh = { ...blank, draft: withAbilities(blank.draft, own?.abilities ?? []) };
  const work = kept && (!kept.sent || kept.over === present) ? kept : fresh;
  const [opened, setOpened] = useState<number>();
  const [stuck, setStuck] = useState<Stuck>();
  const [clearing, setClearing] = useState(false);
  const { draft, way } = work;
  const { value: checked } = useAnswer("check_draft", { draft, creating: true }, rules.settings, 30);
  const editing = { draft, onChange: (changed: Draft) => setWork({ way, draft: changed }) };
  const hasSheet = !narrator && Boolean(sheets[0]?.count);
  const cameBack = work.sent && !hasSheet && !requests?.some((each) => each.abilities);
  const empty = !draft.rows.length;

  const { add, question } = useAdding({
    creating: true,
    onStuck: setStuck,
    onAdded(names, keys) {
      setWork(null);
      onAdded(names, keys);
    },
  });
  const submit = async () => {
    const latest = await link.ask("check_draft", { draft, creating: true });
    if (!latest) return;
    const { character } = latest;
    if (!character) return setStuck(stuckOn(draft, latest));
    if (!(await link.do("submit_character", { who: own?.key ?? 0, character }))) return;
    setWork({ ...work, sent: true, over: present });
    onAdded([], []);
  };
  const clear = () => {
    setWork({ ...blank, way });
    setClearing(false);
  };

  return (
    <section class="card stack roomy building" aria-label="Create">
      <div class="stack">
        <h2 class="eyebrow">{narrator ? "Create a character" : "Create your hero"}</h2>
        {cameBack && <p class="news">This sheet came back to you. Change it, and send it again.</p>}
        <Input
          class="title"
          label="Name"
          hideLabel
          placeholder="Give them a name"
          value={draft.name}
          onType={(name) => editing.onChange({ ...draft, name })}
        />
      </div>
      <div class="beside">
        <div class="stack">
          <Choice<Work["way"]>
            label="Way to create"
            hideLabel
            value={way}
            options={[
              ["list", "Make a list"],
              ["words", "Write 100 words"],
            ]}
            onPick={(picked) => setWork({ ...work, way: picked })}
          />
          {way === "list" ? <Listing {...editing} /> : <Phrases {...editing} />}
        </div>
        <div class="stack">
          {checked?.budget && <p class="muted small">{checked.budget.rule}</p>}

          {checked?.problems.sheet && (
            <p class="flag faulty" role="alert">
              {checked.problems.sheet}
            </p>
          )}
          {empty && <p class="muted">Abilities appear here, ready for their points.</p>}
          <Rows
            {...editing}
            {...{ checked, opened }}
            creating
            onOpen={setOpened}
            beside={(row) => <Stepper {...editing} row={row} checked={checked} />}
            below={(row) =>
              row.id === opened && rules.settings.creation !== "keywords" && <Favour {...editing} row={row} />
            }
          />
          {/* After the rows, so that a new warning never moves a button from under a finger. */}
          {checked?.budget && <Purse budget={checked.budget} />}
          <Sorter {...editing} />
        </div>
      </div>
      {hasSheet && sheets[0] && <LeftBehind {...editing} sheet={sheets[0]} />}
      {stuck?.draft === draft && <p role="alert">Not yet. {stuck.problem}</p>}
      <div class="row">
        <Button
          class="primary"
          disabled={empty}
          onTap={narrator ? () => add([{ draft, hidden: false }]) : submit}
        >
          {narrator ? "Add as a hero" : "Send to the Narrator"}
        </Button>
        {narrator && (
          <Button disabled={empty} onTap={() => add([{ draft, hidden: true }])}>
            Add hidden
          </Button>
        )}
        {hasSheet && <Button onTap={() => onAdded([], [])}>Back to my sheet</Button>}
        <Button class="quiet" disabled={empty && !draft.description} onTap={() => setClearing(true)}>
          Start again
        </Button>
      </div>
      {question}
      {clearing && (
        <Dialog title="Start again?" onClose={() => setClearing(false)}>
          <Button class="danger" onTap={clear}>
            Throw this draft away
          </Button>
        </Dialog>
      )}
    </section>
  );
}

/** What a player would lose by their new sheet. Followers stay, and so does what was gained in play. */
function LeftBehind({ draft, sheet, onChange }: DraftProps & { sheet: SheetView }) {
  const missing = sheet.abilities.filter(
    (each) => !rowOf(draft, each.label) && !each.follower && !sheet.earned.includes(each.key),
  );
  return (
    <p class="flag">
      <span class="grow wide">
        Once accepted, this replaces your sheet
        {missing.length ? `, and you lose ${listed(missing.map((each) => each.label))}.` : "."}
      </span>
      {missing.length > 0 && <Button onTap={() => onChange(withAbilities(draft, missing))}>Keep them</Button>}
    </p>
  );
}

function Purse({ budget: { spent, allowed, warnings } }: { budget: BudgetView }) {
  return (
    <div class="purse stack" role="status">
      <div class="row spread nowrap">
        <b class="unbroken">
          {spent} of {allowed} points
        </b>
        <span class={`purse-marks ${spent > allowed ? "over" : ""}`} aria-hidden="true">
          {Array.from({ length: allowed }, (_, index) => (
            <i key={index} class={index < spent ? "spent" : ""} />
          ))}
        </span>
      </div>
      {warnings.length > 0 && <p class="warning small">{warnings.slice(0, 2).join("\n")}</p>}
    </div>
  );
}

/** Plain buttons, since here a double tap means two points. */
function Stepper({ draft, row, checked, onChange }: DraftProps & { row: Row; checked?: CheckedDraft }) {
  const spent = row.spent ?? 0;
  const byTheBook = useView().rules.settings.creation === "questworlds";
  if (byTheBook && row.flaw && !row.rating) return <span class="muted small">follows the sheet</span>;
  // Points never go on a breakout there, but one may be the distinguishing characteristic.
  const [stride, most] = byTheBook && row.under != null ? [DISTINGUISHING, DISTINGUISHING] : [1, MOST_SPENT];
  const step = (by: number, sign: string, verb: string) => (
    <button
      type="button"
      aria-label={`${verb} ${row.name}`}
      disabled={by < 0 ? !spent : spent >= most}
      onClick={() => onChange(withChanged(draft, row.id, { spent: Math.min(most, Math.max(0, spent + by)) }))}
    >
      {sign}
    </button>
  );
  return (
    <span class="stepper">
      {step(-stride, "−", "Lower")}
      <span class="reading">
        <Rated rating={checked?.ratings[row.id]} />
      </span>
      {step(stride, "+", "Raise")}
    </span>
  );
}

/** Where the rules start one or two abilities higher, those are the first listed. */
function Favour({ draft, row, onChange }: DraftProps & { row: Row }) {
  if (row.flaw || row.under != null || draft.rows[0] === row) return null;
  const rows = [row, ...draft.rows.filter((each) => each !== row)];
  return (
    <Button class="quiet" onTap={() => onChange({ ...draft, rows })}>
      Give this one the higher start
    </Button>
  );
}

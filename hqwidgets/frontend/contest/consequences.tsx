import { useContext } from "preact/hooks";
import { useLink, useSheet, useView } from "../context";
import { Why } from "../learn/why";
import { Button, Input, Menu, Tick } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { capital, listed, plural, typedNumber } from "../parts/words";
import { namesOf } from "../sheet/groups";
import type { Consequence, ContestView } from "../wire";
import { BoutContext, Prompt } from "./moves";

/** A proposal as it is being edited, with its numbers as they are typed. One that is left out is null. */
type Edit = Consequence & { typed?: { modifier?: string; percent?: string } };

const idOf = ({ key, reason, condition, mend }: Consequence) => `${key} ${reason} ${condition?.name} ${mend}`;

function finished({ typed = {}, condition, ...rest }: Edit): Consequence {
  const numbers = Object.entries(typed).map(([field, text]) => [field, typedNumber(text)]);
  return { ...rest, condition: condition && { ...condition, ...Object.fromEntries(numbers) } };
}

/** The proposals, for the Narrator to apply, edit or waive. Edits stay while others are added to the list. */
export function Consequences({ contest }: { contest: ContestView }) {
  const [link, bout, proposed] = [useLink(), useContext(BoutContext), contest.consequences ?? []];
  const [edits, setEdits] = useDraft<Record<string, Edit | null> | null>("consequences", null);
  const { sheets } = useView();
  const experience = proposed.flatMap(({ proposal: { who, reason, key, xp } }) =>
    xp?.length ? { who, reason, key, xp } : [],
  );
  const besides = proposed.some(({ proposal: { condition, out_of_play } }) => condition || out_of_play);
  const tolled = contest.kind === "scored" && contest.features.rising_action?.length;
  // Boxes with no category are never proposed, so the Narrator goes straight to ticking them.
  const unsorted = ({ key, check }: Consequence) =>
    check &&
    sheets.find((each) => each.key === key)?.abilities.some((each) => !each.category && !each.checked);
  const editing = edits !== null || proposed.some(({ proposal }) => unsorted(proposal));
  const edited = (proposal: Consequence) => {
    const edit = edits?.[idOf(proposal)];
    return edit === undefined ? proposal : edit;
  };
  const settle = async (consequences: Consequence[] | null) =>
    (await link.do("settle", { bout: bout.key, revision: contest.revision, consequences })) && setEdits(null);
  const apply = () =>
    settle(edits && proposed.flatMap(({ proposal }) => edited(proposal) ?? []).map(finished));
  return (
    <Prompt
      ask={
        <>
          <b>Proposed consequences</b>{" "}
          {experience.length > 0 ? (
            <Why topic="experience" />
          ) : (
            besides && contest.kind !== "coins" && <Why topic={tolled ? "tolls" : "conditions"} />
          )}
        </>
      }
    >
      {proposed.map(({ proposal, sentence }, index) => {
        const change = (to: Edit | null) => setEdits({ ...edits, [idOf(proposal)]: to });
        const mine = edited(proposal);
        return editing ? (
          <div key={index} class="stack">
            <Tick on={Boolean(mine)} onTap={(on) => change(on ? proposal : null)}>
              <b>{proposal.who}</b>: {proposal.reason}
              {!proposal.condition && (proposal.mend || proposal.resource) && `. ${sentence}`}
            </Tick>
            {mine && <Editor consequence={mine} proposal={proposal} onChange={change} />}
          </div>
        ) : (
          <p key={index}>
            {proposal.reason}: {sentence}{" "}
            {proposal.condition?.bears_on?.length && !proposal.out_of_play ? (
              <span class="muted">It bears on {listed(proposal.condition.bears_on)}.</span>
            ) : (
              ""
            )}
            {proposal.check?.length ? <span class="muted">{proposal.check.join(", ")}</span> : ""}
          </p>
        );
      })}
      <div class="row">
        <Button class="primary" shortcut="a" onTap={apply}>
          Apply
        </Button>
        {!editing && besides && experience.length > 0 && (
          <Button shortcut="x" onTap={() => settle(experience)}>
            Only the XP
          </Button>
        )}
        {!editing && <Button onTap={() => setEdits({})}>Edit</Button>}
        <Button shortcut="w" onTap={() => settle([])}>
          Waive
        </Button>
      </div>
    </Prompt>
  );
}

interface EditorProps {
  consequence: Edit;
  proposal: Consequence;
  onChange(to: Edit): void;
}

function Editor({ consequence, proposal, onChange }: EditorProps) {
  const flat = useContext(BoutContext).contest?.features.flat_conditions;
  const { key, category, check, condition, typed } = consequence;
  const change = (changes: Partial<Edit>) => onChange({ ...consequence, ...changes });
  const abilities = useSheet(key)?.abilities ?? [];
  const [clear, named] = [abilities.filter((each) => !each.checked), namesOf(abilities)];
  const ticked = clear
    .filter((each) => check?.includes(each.key) || check?.includes(each.label))
    .map((each) => each.key);
  const marked = clear.some((each) => each.category === category);
  return (
    <div class="editor stack">
      {check && (
        <fieldset class="ticks">
          <legend class="muted small">
            {marked
              ? `Every clear ${capital(category ?? "")} box is checked. Tick any others that belong to that category.`
              : `No clear box on this sheet is marked ${capital(category ?? "")}. Tick those that belong to that category, and they are checked.`}
          </legend>
          {clear.map(({ key, label }) => (
            <Tick
              key={key}
              on={ticked.includes(key)}
              onTap={(on) => change({ check: on ? [...ticked, key] : ticked.filter((each) => each !== key) })}
            >
              {label}
            </Tick>
          ))}
        </fieldset>
      )}
      {condition && (
        <div class="row end">
          <Input
            class="grow wide"
            label="Condition"
            value={condition.name}
            onType={(name) => change({ condition: { ...condition, name } })}
          />
          {(flat ? (["modifier"] as const) : (["modifier", "percent"] as const)).map((field) => (
            <Input
              key={field}
              class="short"
              label={capital(field)}
              value={typed?.[field] ?? condition[field] ?? 0}
              onType={(text) => change({ typed: { ...typed, [field]: text } })}
            />
          ))}
          <Menu
            label="It bears on"
            value={condition.bears_on?.[0] ?? ""}
            options={[["", "Whatever you tick"], ...named.map((each) => [each, each] as const)]}
            onPick={(name) => change({ condition: { ...condition, bears_on: name ? [name] : [] } })}
          />
          {!flat && (
            <Tick
              on={Boolean(condition.bump_down)}
              onTap={(bump_down) => change({ condition: { ...condition, bump_down } })}
            >
              A bump down
            </Tick>
          )}
        </div>
      )}
      <div class="ticks">
        {proposal.xp?.length ? (
          <>
            {proposal.condition && (
              <Tick
                on={Boolean(condition)}
                onTap={(on) => change({ condition: on ? proposal.condition : null })}
              >
                The condition
              </Tick>
            )}
            <Tick on={Boolean(consequence.xp?.length)} onTap={(on) => change({ xp: on ? proposal.xp : [] })}>
              {proposal.xp.length} XP
            </Tick>
          </>
        ) : null}
        {proposal.points ? (
          <Tick on={Boolean(consequence.points)} onTap={(on) => change({ points: on ? proposal.points : 0 })}>
            {proposal.points > 0 ? "Gain" : "Lose"} {plural(Math.abs(proposal.points), "point")}
          </Tick>
        ) : null}
        {category && (
          <Tick on={Boolean(consequence.downgrade)} onTap={(downgrade) => change({ downgrade })}>
            Downgrade {capital(category)}
          </Tick>
        )}
        <Tick
          on={Boolean(consequence.out_of_play)}
          onTap={(out_of_play) =>
            change({ out_of_play, condition: !out_of_play && proposal.out_of_play ? null : condition })
          }
        >
          Out of play
        </Tick>
      </div>
    </div>
  );
}

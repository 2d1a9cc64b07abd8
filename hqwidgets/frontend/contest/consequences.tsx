import { useContext, useState } from "preact/hooks";
import { useLink, useSheet } from "../context";
import { Button, Input, Tick } from "../parts/controls";
import { capital } from "../parts/words";
import type { Consequence, Contest } from "../view";
import { BoutContext, Prompt } from "./moves";

/** The proposals, for the Narrator to apply, edit or waive. */
export function Consequences({ contest }: { contest: Contest }) {
  const [link, bout, proposed] = [useLink(), useContext(BoutContext), contest.consequences ?? []];
  const proposals = proposed.map((each) => each.proposal);
  // A sheet without categories has no boxes to propose, so the Narrator goes straight to ticking them.
  const unsorted = proposals.some((each) => each.check?.length === 0);
  const [edited, setEdited] = useState<(Consequence | null)[] | undefined>(unsorted ? proposals : undefined);
  const settle = (consequences: Consequence[] | null) =>
    link.do("settle", { bout: bout.key, revision: contest.revision, consequences });
  return (
    <Prompt ask={<b>Proposed consequences</b>}>
      {proposed.map(({ proposal, sentence }, index) => {
        const change = (to: Consequence | null) =>
          setEdited(edited?.map((each, at) => (at === index ? to : each)));
        const mine = edited?.[index];
        return edited ? (
          <div key={index} class="stack">
            <Tick on={Boolean(mine)} onTap={(on) => change(on ? proposal : null)}>
              <b>{proposal.who}</b>: {proposal.reason}
            </Tick>
            {mine && <Editor consequence={mine} onChange={change} />}
          </div>
        ) : (
          <p key={index}>
            {proposal.reason}: {sentence}{" "}
            {proposal.check?.length ? <span class="muted">{proposal.check.join(", ")}</span> : ""}
          </p>
        );
      })}
      <div class="row">
        <Button
          class="primary"
          shortcut="a"
          onTap={() => settle(edited?.filter((each) => each !== null) ?? null)}
        >
          Apply
        </Button>
        {!edited && <Button onTap={() => setEdited(proposals)}>Edit</Button>}
        <Button shortcut="w" onTap={() => settle([])}>
          Waive
        </Button>
      </div>
    </Prompt>
  );
}

function Editor({ consequence, onChange }: { consequence: Consequence; onChange(to: Consequence): void }) {
  const { who, category, check, condition } = consequence;
  const change = (changes: Partial<Consequence>) => onChange({ ...consequence, ...changes });
  const clear = useSheet(who)?.abilities.filter((each) => !each.checked) ?? [];
  return (
    <div class="editor stack">
      {check && (
        <fieldset class="ticks">
          <legend class="muted small">
            Every clear {capital(category ?? "")} box is checked. Tick any others that belong to that
            category.
          </legend>
          {clear.map(({ label }) => (
            <Tick
              key={label}
              on={check.includes(label)}
              onTap={(on) =>
                change({ check: on ? [...check, label] : check.filter((each) => each !== label) })
              }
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
          {(["modifier", "percent"] as const).map((field) => (
            // Sent as typed: Python reads the number, or says why it cannot.
            <Input
              key={field}
              class="short"
              label={capital(field)}
              value={condition[field]}
              onType={(text) => change({ condition: { ...condition, [field]: text } })}
            />
          ))}
          <Tick
            on={condition.bump_down}
            onTap={(bump_down) => change({ condition: { ...condition, bump_down } })}
          >
            A bump down
          </Tick>
        </div>
      )}
      <div class="ticks">
        {category && (
          <Tick on={consequence.downgrade} onTap={(downgrade) => change({ downgrade })}>
            Downgrade {capital(category)}
          </Tick>
        )}
        <Tick on={consequence.out_of_play} onTap={(out_of_play) => change({ out_of_play })}>
          Out of play
        </Tick>
      </div>
    </div>
  );
}

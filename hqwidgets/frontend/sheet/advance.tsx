/** Choosing an advance, or where banked points go. Python says what can be picked, and what it comes to. */

import { useAnswer, useIsNarrator, useLink } from "../context";
import { Button, Dialog, Input, Menu, More } from "../parts/controls";
import { Rated } from "../parts/marks";
import { useDraft } from "../parts/memory";
import { capital, plural } from "../parts/words";
import type { GainView, Improvement, PlanView, SheetView } from "../wire";

type Raises = [number | string, number][];

interface Chosen {
  picks: Improvement[];
  raises: Raises;
  flaw: string;
}

const BLANK: Chosen = { picks: [], raises: [], flaw: "" };
const PICKS = ["First pick", "Second pick"];

/** Unless it is a `whole` advance, only banked points are spent. */
export function AdvancePicker({
  sheet,
  whole,
  onClose,
}: {
  sheet: SheetView;
  whole: boolean;
  onClose(): void;
}) {
  const [link, narrator] = [useLink(), useIsNarrator()];
  // The draft is kept after sending, in case the Narrator says no. Taking an advance starts a new one.
  const [advance, choose] = useDraft(`advance ${whole} ${sheet.career?.advances?.length}`, BLANK);
  const asked = { who: sheet.key, advance };
  const { value: plan, fresh } = useAnswer("plan", asked, [sheet.abilities, sheet.career]);
  const { picks, raises, flaw } = advance;
  const pick = (place: number, to: Improvement) => {
    const kept = to.kind === picks[place]?.kind;
    // Points on an ability that has yet to be made go by its name, which may just have changed.
    const lasting =
      kept && to.ability === picks[place]?.ability ? raises.filter(([key]) => typeof key === "number") : [];
    choose({
      flaw,
      raises: lasting,
      picks: [...picks.slice(0, place), to, ...(kept ? picks.slice(place + 1) : [])],
    });
  };
  const send = async () => (await link.do(narrator ? "advance" : "ask_to_advance", asked)) && onClose();
  const begun = whole ? picks.length === PICKS.length : raises.length > 0;
  return (
    <Dialog title={whole ? "An advance" : "Banked points"} onClose={onClose}>
      {plan && (
        <>
          {PICKS.slice(0, whole ? picks.length + 1 : 0).map((label, place) => (
            <Pick
              key={label}
              label={label}
              gains={plan.gains[place] ?? []}
              value={picks[place]}
              onPick={(to) => pick(place, to)}
            />
          ))}
          {(begun || !whole) && plan.points > 0 && (
            <Spread
              plan={plan}
              fresh={fresh}
              raises={raises}
              onChange={(to) => choose({ ...advance, raises: to })}
            />
          )}
          {whole && begun && (plan.may_add_flaw || flaw) && (
            <More id="new flaw" summary="Add a flaw, for free">
              <Input
                label="The new flaw"
                value={flaw}
                onType={(text) => choose({ ...advance, flaw: text })}
              />
            </More>
          )}
          <div class="prompt stack pinned">
            <p role="status">
              {!begun
                ? whole
                  ? "An advance is two picks."
                  : "Choose where they go."
                : plan.problem || `${capital(plan.words)}.`}
            </p>
            <Button class="primary" disabled={!begun || (fresh && Boolean(plan.problem))} onTap={send}>
              {narrator ? "Take it" : "Ask for it"}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}

interface PickProps {
  label: string;
  gains: GainView[];
  value?: Improvement;
  onPick(value: Improvement): void;
}

function Pick({ label, gains, value, onPick }: PickProps) {
  const gain = gains.find(({ kind }) => kind === value?.kind);
  const pickKind = (kind: string) => {
    const picked = gains.find((each) => each.kind === kind);
    if (picked) onPick({ kind: picked.kind, ability: picked.abilities?.[0]?.[0] });
  };
  return (
    <fieldset class="stack" aria-label={label}>
      <Menu
        label={label}
        value={value?.kind}
        options={[
          ...(value ? [] : [["", "Choose…"] as const]),
          ...gains.map(({ kind, words }) => [kind, words] as const),
        ]}
        onPick={pickKind}
      />
      {value && gain?.abilities && (
        <Menu
          label="Which"
          value={`${value.ability}`}
          options={gain.abilities.map(([key, words]) => [`${key}`, words])}
          onPick={(picked) =>
            onPick({ ...value, ability: gain.abilities?.find(([key]) => `${key}` === picked)?.[0] })
          }
        />
      )}
      {value && gain?.naming && (
        <Input
          label={`${gain.naming}’s name`}
          value={value.name ?? ""}
          onType={(name) => onPick({ ...value, name })}
        />
      )}
    </fieldset>
  );
}

interface SpreadProps {
  plan: PlanView;
  fresh: boolean;
  raises: Raises;
  onChange(raises: Raises): void;
}

/** Plain buttons, since here a double tap means two points. */
function Spread({ plan, fresh, raises, onChange }: SpreadProps) {
  const spent = new Map(raises);
  const left = plan.points - raises.reduce((sum, [, by]) => sum + by, 0);
  const step = (key: number | string, by: number) =>
    onChange([...new Map(spent).set(key, (spent.get(key) ?? 0) + by)].filter(([, total]) => total > 0));
  return (
    <fieldset class="spread-points">
      <legend>
        <b>{plural(left, "point")} to spread.</b> <span class="muted">Any that you leave are banked.</span>
      </legend>
      {plan.raises
        .filter(({ ability, open }) => open || spent.has(ability))
        .map(({ ability, label, rating, room }) => (
          <div key={ability} class="row nowrap">
            <span class="grow">
              {label} {spent.has(ability) && <b class="ink win">+{spent.get(ability)}</b>}
            </span>
            <span class="stepper">
              <button
                type="button"
                aria-label={`Lower ${label}`}
                disabled={!spent.has(ability)}
                onClick={() => step(ability, -1)}
              >
                −
              </button>
              <span class="reading">
                <Rated rating={rating} />
              </span>
              <button
                type="button"
                aria-label={`Raise ${label}`}
                disabled={left <= 0 || (fresh && !room)}
                onClick={() => step(ability, 1)}
              >
                +
              </button>
            </span>
          </div>
        ))}
    </fieldset>
  );
}

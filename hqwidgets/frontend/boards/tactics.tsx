/** What a long contest allows between exchanges. Each offer says what it asks for, so none is named here. */

import { useState } from "preact/hooks";
import { OfferButton, useMove, withVerb } from "../contest/moves";
import { useIsNarrator, useOpenSheet, useView } from "../context";
import { Why } from "../learn/why";
import { Button, Dialog, Input, More } from "../parts/controls";
import { Field } from "../parts/field";
import { Steps } from "../parts/steps";
import { typedNumber } from "../parts/words";
import { AbilityPicker } from "../sheet/picker";
import type { AttemptView, ContestView, OfferView } from "../wire";
import { ThrowDice, ThrowMoves, ThrowOutcome } from "./throw";

/** The roll for an assist or the like. While it is being made, all the moves on offer are its own. */
export function Attempt({ contest, attempt }: { contest: ContestView; attempt: AttemptView | null }) {
  if (!attempt) return null;
  const [withdraw] = withVerb(contest.offers, "withdraw");
  return (
    <div class="attempt stack">
      <p>
        <b>{attempt.words}</b> <Why topic="tactics" />
      </p>
      <ThrowDice contest={contest} shown={attempt.throw} small />
      <ThrowOutcome shown={attempt.throw} />
      {attempt.rolling && (
        <ThrowMoves
          offers={contest.offers}
          beside={withdraw && <OfferButton offer={withdraw} class="quiet" />}
        />
      )}
    </div>
  );
}

/** With `of`, only those by or for some contestants, and none folded away. */
export function Tactics({ contest, of }: { contest: ContestView; of?: string[] }) {
  const narrator = useIsNarrator();
  const isInside = (name: string) => contest.contestants.some((each) => each.name === name);
  const tactics = (contest.tactics ?? []).filter(
    ({ by, choice }) => of?.includes(isInside(by) ? by : choice) ?? true,
  );
  const [chosen, setChosen] = useState("");
  const open = tactics.find(({ id }) => id === chosen);
  const buttons = (offers: OfferView[], named = false) =>
    offers.map((offer) => (
      <OfferButton
        key={offer.id}
        offer={{ ...offer, note: "" }}
        named={named}
        onTap={() => setChosen(offer.id)}
      />
    ));
  const modifiers = tactics.filter((each) => !each.by); // the Narrator's own, on whoever is its choice
  const deeds = tactics.filter((each) => each.by && !each.reopens);
  const shots = tactics.filter((each) => each.reopens);
  const offered = <div class="row">{buttons([...shots, ...(narrator ? [] : deeds)], true)}</div>;
  const people = new Set([...modifiers.map((each) => each.choice), ...deeds.map((each) => each.by)]);
  const fieldsets = [...people].map((name) => (
    <fieldset key={name} class="tactics" aria-label={`Tactics of ${name}`}>
      <b>{name}</b>
      <div class="row end">
        {modifiers
          .filter((each) => each.choice === name)
          .map((offer) => (
            <Modifier key={offer.id} offer={offer} />
          ))}
        {buttons(deeds.filter((each) => each.by === name))}
      </div>
    </fieldset>
  ));
  return (
    <>
      {narrator && shots.length > 1 ? (
        <More id="parting shots" summary="Parting shots">
          {offered}
        </More>
      ) : (
        offered
      )}
      {narrator &&
        people.size > 0 &&
        (of ? (
          fieldsets
        ) : (
          <More id="tactics" summary="Modifiers, assists, switching and disengaging">
            {fieldsets}
          </More>
        ))}
      {open && <Asking contest={contest} offer={open} onDone={() => setChosen("")} />}
    </>
  );
}

function Modifier({ offer }: { offer: OfferView }) {
  const [move, { label = "", value = 0, steps = [] }] = [useMove(), { ...offer.amount }];
  if (steps.length)
    return <Steps {...{ label, steps, value }} onPick={(amount) => move(offer, { amount })} />;
  return (
    <Field
      class="medium"
      numeric
      id={offer.id}
      label={label}
      value={value}
      onSave={(text) => move(offer, { amount: typedNumber(text) })}
    />
  );
}

/** The ability and the stake that a tactic needs, or a moment to think again before giving up. */
function Asking({ contest, offer, onDone }: { contest: ContestView; offer: OfferView; onDone(): void }) {
  const [move, { heroes, seat }] = [useMove(), useView()];
  const maker = [...contest.contestants, ...heroes].find(({ name }) => name === offer.by);
  const sheet = useOpenSheet(maker && maker.key >= 0 ? maker.key : undefined);
  const [stake, setStake] = useState(`${offer.amount?.value}`);
  const make = async (ability?: number) =>
    (await move(offer, { ability, amount: offer.amount ? typedNumber(stake) : undefined })) && onDone();
  const present = contest.contestants.find(({ name }) => name === offer.by)?.ability;
  const others = sheet?.abilities.filter((each) => offer.ability === "any" || each.label !== present);

  return (
    <Dialog title={seat.name ? offer.label : `${offer.by}: ${offer.label}`} onClose={onDone}>
      <p>
        {offer.note} <Why topic="tactics" />
      </p>
      {offer.amount && (
        <Input class="medium" numeric label={offer.amount.label} value={stake} onType={setStake} />
      )}
      {sheet && others && offer.ability ? (
        <>
          <b>With which ability?</b>
          <AbilityPicker sheet={{ ...sheet, abilities: others }} onPick={({ key }) => make(key)} />
        </>
      ) : (
        <Button class="primary" onTap={() => make()}>
          {offer.label}
        </Button>
      )}
    </Dialog>
  );
}

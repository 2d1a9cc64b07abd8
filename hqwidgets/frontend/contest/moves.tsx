/** The moves that Python offers, as things to tap. No result is ever worked out here. */
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import type { Args } from "../link";
import { allSaved, Button, Input } from "../parts/controls";
import type { Bout, Offer } from "../view";

export const BoutContext = createContext(null as unknown as Bout);

export function useMove() {
  const [link, bout] = [useLink(), useContext(BoutContext)];
  return ({ verb, by, choice, pairing }: Offer, filled: Args = {}) =>
    link.do("move", {
      bout: bout.key,
      revision: bout.contest?.revision,
      verb,
      by,
      choice,
      pairing,
      ...filled,
    });
}

export const withVerb = (offers: Offer[], ...verbs: string[]) =>
  offers.filter((each) => verbs.includes(each.verb));

export function Prompt({ ask, children }: { ask?: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="prompt stack">
      {ask && <p>{ask}</p>}
      {children}
    </div>
  );
}

interface OfferProps {
  offer: Offer;
  class?: string;
  shortcut?: string;
  /** Whether the Narrator needs telling whose move it is. */
  named?: boolean;
}

export function OfferButton({ offer, named, ...rest }: OfferProps) {
  const [move, narrator] = [useMove(), useIsNarrator()];
  return (
    <Button {...rest} disabled={Boolean(offer.blocked)} title={offer.blocked} onTap={() => move(offer)}>
      {named && narrator && `${offer.by}: `}
      {offer.label}
      {offer.note && `: ${offer.note}`}
    </Button>
  );
}

/** Of the offers to throw, the one for this seat, and those whose real faces the seat may give. */
function useThrow(offers: Offer[]) {
  const { seat, rules } = useView();
  const offer = offers.find((each) => each.dice && each.by === (seat.name ?? ""));
  const own = seat.name && rules.settings.real_dice ? [seat.name] : [];
  return { offer, real: seat.role === "narrator" ? (offer?.dice ?? []) : own };
}

export function Roll({ offers, children }: { offers: Offer[]; children?: ComponentChildren }) {
  const [move, { offer, real }] = [useMove(), useThrow(offers)];
  const [typed, setTyped] = useState<Record<string, string>>({});
  if (!offer) return null;
  const faces = Object.fromEntries(
    real.filter((name) => typed[name]).map((name) => [name, Number(typed[name])]),
  );
  const roll = async () => (await allSaved()) && (await move(offer, { faces })) && setTyped({});
  const onEnter = (last: boolean) => {
    const next = document.activeElement?.closest("label")?.nextElementSibling?.querySelector("input");
    return last ? roll() : next?.focus();
  };
  return (
    <div class="row">
      <Button class="primary big" shortcut="r" onTap={roll}>
        {Object.keys(faces).length ? "Use these dice" : "Roll"}
      </Button>
      {children}
      {real.length > 0 && (
        <span class="row real">
          <span class="muted">or real dice</span>
          {real.map((name, index) => (
            <Input
              key={name}
              class="short"
              numeric
              hideLabel
              label={`Die for ${name}`}
              placeholder={real.length > 1 ? name.replace(/^the /i, "").split(" ")[0] : "1–20"}
              shortcut={index ? undefined : "e"}
              value={typed[name] ?? ""}
              onType={(text) => setTyped({ ...typed, [name]: text.replace(/\D/g, "").slice(0, 3) })}
              onDone={(enter) => enter && typed[name] && onEnter(index === real.length - 1)}
            />
          ))}
        </span>
      )}
    </div>
  );
}

export function Toss({ offers }: { offers: Offer[] }) {
  const [move, { offer, real }] = [useMove(), useThrow(offers)];
  const [called, setCalled] = useState<Record<string, number>>({});
  if (!offer) return null;
  const toss = async (all: Record<string, number>) => {
    const faces = Object.fromEntries(Object.entries(all).filter(([name]) => real.includes(name)));
    if (await move(offer, { faces })) setCalled({});
  };
  const call = (name: string, face: number) => {
    const faces = { ...called, [name]: face };
    setCalled(faces);
    if (real.every((each) => Object.hasOwn(faces, each))) toss(faces);
  };
  return (
    <div class="row end">
      <Button class="primary big" shortcut="r" onTap={() => toss(called)}>
        Toss
      </Button>
      {real.map((name) => (
        <fieldset key={name} class="choice">
          <legend class="muted small">{name}’s real coin</legend>
          {["Heads", "Tails"].map((word, tails) => (
            <Button
              key={word}
              label={`${word} for ${name}`}
              pressed={called[name] === 1 - tails}
              onTap={() => call(name, 1 - tails)}
            >
              {word}
            </Button>
          ))}
        </fieldset>
      ))}
    </div>
  );
}

/** The moves that Python offers, as things to tap. No result is ever worked out here. */

import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import { Button, Input } from "../parts/controls";
import { allSaved } from "../parts/field";
import { useDraft } from "../parts/memory";
import type { BoutView, MoveArgs, OfferView } from "../wire";

export const BoutContext = createContext(null as unknown as BoutView);

/** An offer, or the words for a move that is not yet one. */
type Move = Pick<MoveArgs, "id" | "verb" | "by" | "choice">;

export function useMove() {
  const [link, bout] = [useLink(), useContext(BoutContext)];
  return (
    { id, verb, by, choice }: Move,
    filled: Pick<MoveArgs, "faces" | "amount" | "text" | "ability" | "ruling"> = {},
  ) => link.do("move", { bout: bout.key, revision: bout.contest?.revision, id, verb, by, choice, ...filled });
}

export const withVerb = (offers: OfferView[], ...verbs: string[]) =>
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
  offer: OfferView;
  class?: string;
  shortcut?: string;
  /** Whether the Narrator needs telling whose move it is. */
  named?: boolean;
  onTap?(): unknown;
}

export function OfferButton({ offer, named, onTap, ...rest }: OfferProps) {
  const [move, narrator] = [useMove(), useIsNarrator()];
  return (
    <Button
      {...rest}
      disabled={Boolean(offer.blocked)}
      title={offer.blocked}
      onTap={onTap ?? (() => move(offer))}
    >
      {named && narrator && `${offer.by}: `}
      {offer.label}
      {offer.note && `: ${offer.note}`}
    </Button>
  );
}

/** Of the offers to throw, the one for this seat, and those whose real faces the seat may give. */
function useThrow(offers: OfferView[]) {
  const { seat, rules } = useView();
  const offer = offers.find((each) => each.dice && each.by === (seat.name ?? ""));
  const own = seat.name && rules.settings.real_dice ? [seat.name] : [];
  return { offer, real: seat.role === "narrator" ? (offer?.dice ?? []) : own };
}

/** The first word of a name, or the last where the first would not tell it from another. */
function shortName(name: string, names: readonly string[]) {
  const words = (each: string) => each.replace(/^the /i, "").split(" ");
  const isShared = names.some((each) => each !== name && words(each)[0] === words(name)[0]);
  const word = words(name).at(isShared ? -1 : 0) ?? "";
  return /^\d+$/.test(word) ? `#${word}` : word; // a bare number would look like a die that was typed
}

const REDRAWN_MS = 20;

const busyTyping = (board: Element | null | undefined) =>
  [...(board?.querySelectorAll<HTMLInputElement>(".real input") ?? [])].some((each) => each.value);

/** After real dice, the next thing to type into: the question that they raised, or the next first die. */
function focusAfterRoll(board: Element | null | undefined, row: Element | null) {
  const question = board?.querySelector<HTMLElement>("[aria-keyshortcuts=p]");
  const firstDie = (row?.isConnected ? row : board)?.querySelector<HTMLElement>(".real input");
  (question ?? firstDie)?.focus();
}

/** Faces by place, so that a change of name takes none away. A reload keeps them, unless play has moved on. */
function useTypedDice(roll = "") {
  const revision = useContext(BoutContext).contest?.revision;
  const [kept, keep] = useDraft<{ revision?: number; faces: string[] } | null>(`dice ${roll}`, null);
  const [faces, setFaces] = useState(kept && kept.revision === revision ? kept.faces : []);
  useLayoutEffect(() => keep(faces.some(Boolean) ? { revision, faces } : null), [faces, revision]);
  return [faces, setFaces] as const;
}

interface RollProps {
  offers: OfferView[];
  children?: ComponentChildren;
  /** What to do with the faces, if not make the move. */
  onRoll?(faces?: (number | null)[]): Promise<unknown>;
}

export function Roll({ offers, children, onRoll }: RollProps) {
  const [move, { offer, real }] = [useMove(), useThrow(offers)];
  const [typed, setTyped] = useTypedDice(onRoll ? "round" : offer?.id);
  const row = useRef<HTMLDivElement>(null);
  if (!offer) return null;
  if (offer.blocked) return <p>{offer.blocked}</p>;
  const faces = offer.dice?.map((name, place) => {
    const face = typed[real === offer.dice ? place : real.indexOf(name)];
    return face ? Number(face) : null;
  });
  const given = faces?.some((face) => face !== null);
  const focusDie = (index: number) => {
    const die = row.current?.querySelectorAll("input")[index];
    die?.focus();
    die?.select(); // so that typing replaces a face that was refused
  };
  const roll = async (byEnter = false) => {
    const board = row.current?.closest(".pairing, .bout");
    // At once, since the next roll may be typed before this one is answered.
    setTyped([]);
    if (byEnter) focusDie(0);
    const done = (await allSaved()) && (await (onRoll?.(faces) ?? move(offer, { faces })));
    if (!done) {
      setTyped(typed);
      if (byEnter) setTimeout(() => row.current?.querySelector("input")?.select(), REDRAWN_MS);
    } else if (byEnter) setTimeout(() => busyTyping(board) || focusAfterRoll(board, row.current));
  };
  return (
    <div class="row" ref={row}>
      <Button class="primary big" shortcut="r" onTap={() => roll()}>
        {given ? "Use these dice" : offer.label}
      </Button>
      {children}
      {real.length > 0 && (
        <span class="row real">
          <span class="muted">or real dice</span>
          {real.map((name, index) => (
            <Input
              key={index}
              class="short"
              numeric
              hideLabel
              label={`Die for ${name}`}
              placeholder={real.length > 1 ? shortName(name, real) : "1–20"}
              shortcut={index ? undefined : "e"}
              value={typed[index] ?? ""}
              onType={(text) =>
                setTyped(
                  real.map((_, at) =>
                    at === index ? text.replace(/\D/g, "").slice(0, 3) : (typed[at] ?? ""),
                  ),
                )
              }
              onDone={(enter) =>
                enter && typed[index] && (index === real.length - 1 ? roll(true) : focusDie(index + 1))
              }
            />
          ))}
        </span>
      )}
    </div>
  );
}

export function Toss({ offers }: { offers: OfferView[] }) {
  const [move, { offer, real }] = [useMove(), useThrow(offers)];
  const [called, setCalled] = useState<(number | null)[]>([]);
  if (!offer) return null;
  if (offer.blocked) return <p>{offer.blocked}</p>;
  const toss = async (calls: (number | null)[]) => {
    const faces = offer.dice?.map((name) => calls[real.indexOf(name)] ?? null);
    if (await move(offer, { faces })) setCalled([]);
  };
  const call = (index: number, face: number) => {
    const calls = real.map((_, at) => (at === index ? face : (called[at] ?? null)));
    setCalled(calls);
    return !calls.includes(null) && toss(calls);
  };
  return (
    <div class="row end">
      <Button class="primary big" shortcut="r" onTap={() => toss(called)}>
        Toss
      </Button>
      {real.map((name, index) => (
        <fieldset key={index} class="choice">
          <legend class="muted small">{name}’s real coin</legend>
          {["Heads", "Tails"].map((word, tails) => (
            <Button
              key={word}
              label={`${word} for ${name}`}
              pressed={called[index] === 1 - tails}
              onTap={() => call(index, 1 - tails)}
            >
              {word}
            </Button>
          ))}
        </fieldset>
      ))}
    </div>
  );
}

/** One simple contest, which every d20 board is made of. */

import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { BoutContext, OfferButton, Prompt, Roll, withVerb } from "../contest/moves";
import { useView } from "../context";
import { Rated } from "../parts/marks";
import { Likeness } from "../parts/pictures";
import { tone } from "../parts/words";
import { SIDES, type Side } from "../view";
import type { ContestView, OfferView, ThrowView } from "../wire";

export function Die({ face }: { face: number | null }) {
  return (
    <span
      key={face}
      class={`die ${face ? "rolled" : ""}`}
      role="img"
      aria-label={face ? `Rolled ${face}` : "Not rolled"}
    >
      {face ?? "?"}
    </span>
  );
}

interface Props {
  contest: ContestView;
  shown: ThrowView;
  /** The exchange before, whose dice stay on the table until new ones are rolled. */
  last?: ThrowView | null;
  small?: boolean;
  /** Leaves out how each rating was reached. */
  brief?: boolean;
  /** More to say under one side. */
  extra?(side: Side): ComponentChildren;
}

export function ThrowDice({ contest, shown, last, small, brief, extra }: Props) {
  const lying = last && `${last.names}` === `${shown.names}` && !shown.faces.some(Boolean) ? last : shown;
  return (
    <div class={`throw ${small ? "small" : ""}`}>
      {SIDES.map((side) => {
        const rating = shown.ratings[side];
        const started = shown.instigator === "both" || shown.instigator === (side ? "second" : "first");
        const tag =
          started && contest.ties === "instigator" && (lying === shown ? "instigator" : "acts next");
        return (
          <div key={side} class={`thrower side-${side}`}>
            <Die face={lying.faces[side]} />
            <div>
              {!small && <Likeness name={shown.names[side]} />}
              <b class="who">{shown.names[side]}</b> {tag && <span class="tag">{tag}</span>}
              <div class="muted using">
                {shown.abilities[side]}{" "}
                {rating ? <Rated rating={rating} /> : <span title="The rating is secret">?</span>}
                <RolledOn shown={shown} lying={lying} side={side} />
              </div>
              {!brief && shown.sums[side] && <div class="muted small sums">{shown.sums[side]}</div>}
              <div class="stages">
                {lying.results?.[side].map(({ cause, result }, index, all) => (
                  <span key={cause} class={index < all.length - 1 ? "muted" : ""}>
                    {index > 0 && " → "}
                    {result}
                    {index > 0 && <small class="muted"> ({cause})</small>}
                  </span>
                ))}
              </div>
              {extra?.(side)}
            </div>
          </div>
        );
      })}
    </div>
  );
}

/** The total that a die still on the board was rolled against, if the next roll's is another. */
export function RolledOn({ shown, lying, side }: { shown: ThrowView; lying: ThrowView; side: 0 | 1 }) {
  const then = lying.names[side] === shown.names[side] && lying.ratings[side];
  return then && then.total !== shown.ratings[side]?.total ? <> · last die on {then.written}</> : null;
}

export function ThrowOutcome({ shown, lead = "" }: { shown?: ThrowView | null; lead?: string }) {
  if (!shown?.outcome) return null;
  return (
    <p class="muted">
      {lead}
      <b class={`ink ${tone(shown.outcome.rank)}`}>{shown.outcome.label}.</b> {shown.why}
    </p>
  );
}

/** What has just happened, while the next exchange waits to be rolled. */
export const LastThrow = ({ shown }: { shown: ThrowView | null }) => (
  <ThrowOutcome shown={shown} lead="Last roll: " />
);

interface MovesProps {
  offers: OfferView[];
  title?: string;
  /** The choices to make before rolling. */
  children?: ComponentChildren;
  /** What stands beside the Roll button. */
  beside?: ComponentChildren;
}

/** The roll, or the Hero Point after it. */
export function ThrowMoves({ offers, title, children, beside }: MovesProps) {
  const [{ seat }, isLong] = [useView(), "attempt" in (useContext(BoutContext).contest?.board ?? {})];
  const question = isLong ? "let that stand?" : "want to better that?";
  const [spend, pass] = withVerb(offers, "spend", "pass");
  if (spend && pass && !spend.optional) {
    return (
      <Prompt
        ask={
          <>
            {title}{" "}
            <b>
              {seat.name ? "Do you" : `Does ${spend.by}`} {question}
            </b>
          </>
        }
      >
        <div class="row">
          <OfferButton offer={pass} class="primary" shortcut="p" />
          <OfferButton offer={spend} shortcut="h" />
        </div>
      </Prompt>
    );
  }
  if (!offers.length) return null;
  return (
    <Prompt ask={title && <b>{title}</b>}>
      {spend && (
        <div class="row">
          <OfferButton offer={spend} shortcut="h" named />
          <span class="muted small">Any other move lets that roll stand.</span>
        </div>
      )}
      {children}
      <Roll offers={offers}>{beside}</Roll>
    </Prompt>
  );
}

export const inPairing = (contest: ContestView, pairing: number) =>
  contest.offers.filter((each) => each.pairing === pairing && each.verb !== "engage");

export const rulesCaption = (contest: ContestView) => contest.house_rules.join(" · ");

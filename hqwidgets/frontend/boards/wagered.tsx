import { OfferButton, useMove, withVerb } from "../contest/moves";
import { Field } from "../parts/field";
import { dotted, listed, signed, typedNumber } from "../parts/words";
import { SIDES } from "../view";
import type { WageredBoard } from "../wire";
import { type Board, type BoardProps, named } from "./board";
import { Attempt, Tactics } from "./tactics";
import { LastThrow, rulesCaption, ThrowDice, ThrowMoves, ThrowOutcome } from "./throw";

function Table({ contest }: BoardProps<WageredBoard>) {
  const { throw: shown, last, points, change, moved, bid, acting, attempt } = contest.board;
  const scale = Math.max(
    1,
    ...SIDES.flatMap((side) => [points[side] ?? 0, (points[side] ?? 0) - change[side]]),
  );
  return (
    <>
      {SIDES.map((side) => {
        const left = points[side];
        return (
          <div key={side} class={`advantage side-${side}`}>
            <div class="row spread">
              <span class="name">{shown.names[side]}</span>
              <span>
                {moved[side] !== 0 && <span class="tag">{signed(moved[side])} last roll</span>}{" "}
                <b>
                  {left === null
                    ? change[side]
                      ? `Secret total, ${signed(change[side])} so far`
                      : "Secret total"
                    : `${String(left).replace("-", "−")} advantage points`}
                </b>
              </span>
            </div>
            <div class={`gauge ${left === null ? "unknown" : ""}`}>
              {left !== null && <i style={{ width: `${(100 * Math.max(0, left)) / scale}%` }} />}
            </div>
          </div>
        );
      })}
      <ThrowDice contest={contest} shown={contest.over ? (last ?? shown) : shown} last={last} small />
      {shown.outcome ? <ThrowOutcome shown={shown} /> : !contest.over && <LastThrow shown={last} />}
      <Attempt contest={contest} attempt={attempt} />
      {!contest.over && !attempt?.rolling && (
        <p>
          <b>A bid of {bid}.</b> {shown.names[acting]} sets it. <Stakes contest={contest} />
        </p>
      )}
    </>
  );
}

function Stakes({ contest }: BoardProps<WageredBoard>) {
  const sizes = contest.features.degrees
    ? ["degree 0", "1", "2", "3"]
    : ["a Marginal Defeat", "a Minor", "a Major", "a Complete"];
  return (
    <span class="muted">
      The loser drops {listed(contest.board.losses.map((loss, size) => `${loss} for ${sizes[size]}`))}. A
      winner {contest.features.successes ? "who rolls their target" : "with a Critical"} gains as much.
    </span>
  );
}

function Moves({ contest }: BoardProps<WageredBoard>) {
  const [move, [offer]] = [useMove(), withVerb(contest.offers, "bid")];
  const { bid, most } = contest.board;
  if (contest.board.attempt?.rolling) return <Tactics contest={contest} />;
  const alone = withVerb(contest.offers, "roll").find((each) => each.by && !named(contest, each.by).hero);
  return (
    <>
      <ThrowMoves offers={contest.offers} beside={alone && <OfferButton offer={alone} />}>
        {offer && (
          <Field
            id={`bid ${contest.board.exchange}`}
            class="medium"
            numeric
            label={`${offer.by}’s bid, 1 to ${most}`}
            value={bid}
            onSave={(amount) => move(offer, { amount: typedNumber(amount) })}
          />
        )}
      </ThrowMoves>
      <Tactics contest={contest} />
    </>
  );
}

export const wagered: Board<WageredBoard> = {
  name: "Wagered contest",
  blurb: "Bid advantage points until one side has none",
  caption: (contest) => dotted(!contest.over && `Exchange ${contest.board.exchange}`, rulesCaption(contest)),
  Table,
  Moves,
};

import type { ChainedBoard } from "../wire";
import type { Board, BoardProps } from "./board";
import { Attempt, Tactics } from "./tactics";
import { LastThrow, rulesCaption, ThrowDice, ThrowMoves, ThrowOutcome } from "./throw";

function Table({ contest }: BoardProps<ChainedBoard>) {
  const { throw: shown, last, resolve, attempt } = contest.board;
  return (
    <>
      <div class="sides">
        {[0, 1].map((side) => (
          <ul key={side} class={`side-${side}`} aria-label="Resolve">
            {resolve
              .filter((each) => each.side === side)
              .map(({ name, left, lost, out }) => (
                <li key={name} class="row spread nowrap">
                  <b class="who">{name}</b>
                  {out && <span class="tag hurt">out</span>}
                  <span class="track">
                    {Array.from({ length: Math.min(9, Math.max(0, left ?? 0)) }, (_, at) => (
                      <i key={at} class="on" />
                    ))}
                    <b>{left === null ? `${lost} lost` : `${`${left}`.replace("-", "−")} resolve`}</b>
                  </span>
                </li>
              ))}
          </ul>
        ))}
      </div>
      <ThrowDice contest={contest} shown={contest.over ? (last ?? shown) : shown} last={last} small />
      {shown.outcome ? <ThrowOutcome shown={shown} /> : !contest.over && <LastThrow shown={last} />}
      <Attempt contest={contest} attempt={attempt} />
    </>
  );
}

function Moves({ contest }: BoardProps<ChainedBoard>) {
  const { attempt, exchange } = contest.board;
  return (
    <>
      {!attempt?.rolling && <ThrowMoves offers={contest.offers} title={`Round ${exchange}`} />}
      <Tactics contest={contest} />
    </>
  );
}

export const chained: Board<ChainedBoard> = {
  name: "Chained sequence",
  blurb: "Each lost round costs resolve",
  caption: rulesCaption,
  Table,
  Moves,
};

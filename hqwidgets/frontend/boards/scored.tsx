import type { ScoredBoard } from "../wire";
import type { Board, BoardProps } from "./board";
import { Melee, Round } from "./melee";
import { Stances, Tags, Track } from "./pairing";
import { Attempt, Tactics } from "./tactics";
import { LastThrow, rulesCaption, ThrowDice, ThrowMoves, ThrowOutcome } from "./throw";

function Duel({ contest }: BoardProps<ScoredBoard>) {
  const { track, pairings, attempt } = contest.board;
  const [pairing, offers] = [pairings[0], attempt?.rolling ? [] : contest.offers];
  if (!pairing) return null;
  const { throw: shown, last, live, points, exchange } = pairing;
  const title = `${contest.features.sequences ? "Round" : "Exchange"} ${exchange}: the first die fixes both stances`;
  return (
    <>
      <Attempt contest={contest} attempt={attempt} />
      <div class="pairing stack" tabIndex={-1}>
        <ThrowDice
          contest={contest}
          shown={shown}
          last={last}
          brief={!live}
          extra={(side) => (
            <div class="row tight">
              <Track points={points[side]} length={track} />
              <Tags pairing={pairing} side={side} />
            </div>
          )}
        />
        {shown.outcome ? (
          <ThrowOutcome shown={shown} lead={live ? "" : "Last roll: "} />
        ) : (
          live && !attempt && <LastThrow shown={last} />
        )}
        <ThrowMoves offers={offers} title={shown.faces.some(Boolean) ? "" : title}>
          <Stances pairing={pairing} offers={offers} />
        </ThrowMoves>
      </div>
    </>
  );
}

export const scored: Board<ScoredBoard> = {
  name: "Scored contest",
  blurb: "Pairs trade rolls until one has five points",
  together: true,
  caption: rulesCaption,
  Table: ({ contest }) =>
    contest.contestants.length > 2 ? <Melee contest={contest} /> : <Duel contest={contest} />,
  Moves: ({ contest }) =>
    contest.contestants.length > 2 ? <Round contest={contest} /> : <Tactics contest={contest} />,
};

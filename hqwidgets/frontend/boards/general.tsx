/** Draws a table's own kind of contest from its offers, so that the kind needs no JavaScript. */
import { OfferButton, Prompt, withVerb } from "../contest/moves";
import type { GeneralBoard } from "../wire";
import type { Board, BoardProps } from "./board";
import { LastThrow, rulesCaption, ThrowDice, ThrowMoves, ThrowOutcome } from "./throw";

function Table({ contest }: BoardProps<GeneralBoard>) {
  const { throw: shown, last, score, rolling } = contest.board;
  return (
    <>
      {score && (
        <div class="score">
          <span class="side-0">{score[0]}</span> : <span class="side-1">{score[1]}</span>
        </div>
      )}
      <ThrowDice contest={contest} shown={rolling ? shown : (last ?? shown)} small />
      {rolling ? <ThrowOutcome shown={shown} /> : <LastThrow shown={last} />}
    </>
  );
}

function Moves({ contest }: BoardProps<GeneralBoard>) {
  const choices = withVerb(contest.offers, "choose");
  if (!choices.length) return <ThrowMoves offers={contest.offers} />;
  return (
    <Prompt ask={<b>What next?</b>}>
      <div class="row">
        {choices.map((offer) => (
          <OfferButton key={offer.id} offer={offer} named={Boolean(offer.by)} />
        ))}
      </div>
    </Prompt>
  );
}

export const general: Board<GeneralBoard> = {
  name: "Your own contest",
  blurb: "",
  caption: rulesCaption,
  topic: ({ features }) => (features.successes ? "questworlds" : "d20"),
  Table,
  Moves,
};

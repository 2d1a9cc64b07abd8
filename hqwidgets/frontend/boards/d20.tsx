import { dotted, tone } from "../parts/words";
import type { D20Board } from "../wire";
import type { Board, BoardProps } from "./board";
import { rulesCaption, ThrowDice, ThrowMoves } from "./throw";

const TOPICS: Record<string, string> = {
  recovery: "recovery",
  hindrance: "flaws",
  resist: "flaws",
  draw: "communities",
  bolster: "communities",
  augment: "augments",
};

function Chart({ contest }: BoardProps<D20Board>) {
  const { chart, throw: shown } = contest.board;
  if (!chart) return null;
  return (
    <table class="chart">
      <caption class="muted small">
        Rows and outcomes: {shown.names[chart.rows]}. Columns: {shown.names[1 - chart.rows]}.
      </caption>
      <thead>
        <tr>
          <td />
          {chart.results.map((result) => (
            <th key={result} scope="col">
              {result}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {chart.cells.map((cells, row) => (
          <tr key={row}>
            <th scope="row">{chart.results[row]}</th>
            {cells.map((cell, column) => (
              <td key={column} class={cell.lit ? `lit ${tone(cell.rank ?? 0)}` : ""} aria-current={cell.lit}>
                {cell.label}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const d20: Board<D20Board> = {
  name: "d20 contest",
  blurb: "One roll each settles it",
  quick: true,
  caption: (contest) => dotted(contest.assured && "Assured", rulesCaption(contest)),
  remark: ({ board }) => board.throw.otherwise,
  topic: ({ features, board, deed, assured }) => {
    if (deed || assured) return deed ? TOPICS[deed] : "modifiers";
    const bumped = board.throw.results?.some((stages) => stages.length > 1);
    return features.successes ? "questworlds" : board.throw.tied ? "ties" : bumped ? "masteries" : undefined;
  },
  Table: ({ contest }) => <ThrowDice contest={contest} shown={contest.board.throw} />,
  Moves: ({ contest }) => <ThrowMoves offers={contest.offers} />,
  Aside: Chart,
};

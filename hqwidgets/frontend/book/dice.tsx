/** A table to roll on. A row can be picked too, for real dice. The result is the Narrator's until shown. */

import { useLink } from "../context";
import { Button } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { Prose } from "../parts/prose";
import type { DiceView } from "../wire";
import { ForPlayers } from "./showing";

export function Dice({ scene, line, dice }: { scene: number; line: number; dice: DiceView }) {
  const link = useLink();
  const [result, setResult] = useDraft<[string, number | null] | null>(`rolled ${scene} ${line}`, null);
  const roll = async () => {
    const rolled = await link.ask("roll_on_table", { scene, line });
    if (rolled) setResult([`Rolled ${rolled[0]}`, rolled[1]]);
  };
  // Only the first column of results is offered, since later ones often say whether it is true.
  const words = dice.rows[result?.[1] ?? -1]?.[1][0];
  return (
    <div class="dice stack">
      <div class="taught">
        <table>
          <thead>
            <tr>
              {dice.headings.map((each, place) => (
                <th key={place}>{each}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {dice.rows.map(([faces, cells], row) => (
              <tr key={row} class={row === result?.[1] ? "rolled" : ""}>
                <td>
                  <Button class="quiet" pressed={row === result?.[1]} onTap={() => setResult([faces, row])}>
                    {faces}
                  </Button>
                </td>
                {cells.map((cell, place) => (
                  <td key={place}>
                    <Prose html={cell.html} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="row tools">
        <Button onTap={roll}>Roll {dice.headings[0]}</Button>
        <b role="status">{result && (words ? result[0] : `${result[0]}, which has no row`)}</b>
      </div>
      {words && <ForPlayers scene={scene} words={{ ...words, told: words.told ?? words.html }} />}
    </div>
  );
}

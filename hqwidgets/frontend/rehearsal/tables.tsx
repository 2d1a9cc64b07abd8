import type { ComponentChildren } from "preact";
import { Button } from "../parts/controls";
import { OddsBar } from "../parts/marks";
import { percent } from "../parts/words";
import type { Cell, HeroReport, Report, SceneReport } from "../wire";
import { NAMES } from "./plans";

type Column<Row> = [heading: string, cell: (row: Row) => ComponentChildren];

interface TableProps<Row> {
  caption: string;
  /** The rows of each rehearsal, in the same order. */
  rows: Row[][];
  heading(row: Row): ComponentChildren;
  columns: Column<Row>[];
}

/** On a phone each row becomes a block, whose cells carry their own headings. */
function Table<Row>({ caption, rows, heading, columns }: TableProps<Row>) {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col" colSpan={rows.length}>
            {caption}
          </th>
          {columns.map(([title]) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      {rows[0]?.map((first, place) => (
        <tbody key={place}>
          {rows.map((each, which) => (
            <tr key={NAMES[which]}>
              {!which && (
                <th scope="rowgroup" rowSpan={rows.length}>
                  {heading(first)}
                </th>
              )}
              {rows.length > 1 && (
                <th scope="row" class="which">
                  {NAMES[which]}
                </th>
              )}
              {columns.map(([title, cell]) => (
                <td key={title} data-heading={title}>
                  {cell(each[place] ?? first)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

/** The columns that Python has filled in. */
const filled = (headings: string[] = []) =>
  headings.map(
    (heading, place): Column<{ cells: Cell[] }> => [
      heading,
      ({ cells }) => cells[place] && <Figure {...cells[place]} />,
    ],
  );

/** An amount, over a line that shows any share. */
function Figure({ text, note, share }: Cell) {
  return (
    <>
      {text} {note && <small class="muted">{note}</small>}
      {share !== undefined && <i class="gauge" style={{ "--share": share }} />}
    </>
  );
}

function Won({ odds, unplayed, reached }: SceneReport) {
  if (!odds) return <>{reached ? "No hero is left for it" : "Never reached"}</>;
  return (
    <div class="won">
      {percent(odds.victory)}
      <OddsBar odds={odds} />
      {unplayed >= 0.005 && <small class="muted">No hero is left for it in {percent(unplayed)}</small>}
    </div>
  );
}

export function SceneTable({ reports, onOpen }: { reports: Report[]; onOpen(scene: number): void }) {
  return (
    <Table<SceneReport>
      caption="Scene"
      rows={reports.map((each) => each.scenes)}
      heading={({ key, title, cast }) => (
        <Button class="line" title="Open the scene" onTap={() => onOpen(key)}>
          <span>
            <b>{title}</b>
            <small class="muted block">{cast}</small>
          </span>
        </Button>
      )}
      columns={[
        ["On the dice alone", ({ dice_alone }) => <b>{dice_alone === null ? "–" : percent(dice_alone)}</b>],
        ["With points", (scene) => <Won {...scene} />],
        ...filled(reports[0]?.scene_columns),
      ]}
    />
  );
}

export function HeroTable({ reports }: { reports: Report[] }) {
  return (
    <Table<HeroReport>
      caption="Hero"
      rows={reports.map((each) => each.heroes)}
      heading={({ name }) => <b>{name}</b>}
      columns={filled(reports[0]?.hero_columns)}
    />
  );
}

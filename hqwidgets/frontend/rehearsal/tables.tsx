import type { ComponentChildren } from "preact";
import { Button } from "../parts/controls";
import { OddsBar } from "../parts/marks";
import { percent } from "../parts/words";
import type { HeroReport, Report, SceneReport } from "../wire";
import { NAMES } from "./plans";

type Column<Row> = [heading: string, cell: (row: Row) => ComponentChildren];

interface TableProps<Row> {
  caption: string;
  /** The rows of each rehearsal, in the same order. */
  rows: Row[][];
  heading(row: Row): ComponentChildren;
  columns: (Column<Row> | false)[];
}

/** On a phone each row becomes a block, whose cells carry their own headings. */
function Table<Row>({ caption, rows, heading, columns }: TableProps<Row>) {
  const shown = columns.filter((each) => each !== false);
  return (
    <table>
      <thead>
        <tr>
          <th scope="col" colSpan={rows.length}>
            {caption}
          </th>
          {shown.map(([title]) => (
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
              {shown.map(([title, cell]) => (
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

/** An amount, over a line that shows it as a share of the `most`. */
function Gauge({ amount, most, note }: { amount: number; most: number; note?: string }) {
  return (
    <>
      {amount.toFixed(1)} {note && <small class="muted">{note}</small>}
      <i class="gauge" style={{ "--share": most ? amount / most : 0 }} />
    </>
  );
}

function Won({ odds, unplayed }: SceneReport) {
  if (!odds) return <>No hero is left for it</>;
  return (
    <div class="won">
      <b>{percent(odds.victory)}</b>
      <OddsBar odds={odds} />
      {unplayed >= 0.005 && <small class="muted">No hero is left for it in {percent(unplayed)}</small>}
    </div>
  );
}

export function SceneTable({ reports, onOpen }: { reports: Report[]; onOpen(scene: number): void }) {
  const { points = 0, boxes = null, point_name } = reports[0] ?? {};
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
        ["Won", (scene) => <Won {...scene} />],
        ["Exchanges", ({ exchanges }) => exchanges.toFixed(1)],
        [
          `${point_name}s on arrival`,
          (scene) => (
            <Gauge
              amount={scene.points}
              most={points}
              note={points && scene.no_points ? `none in ${percent(scene.no_points)}` : ""}
            />
          ),
        ],
        boxes !== null && ["Clear boxes on arrival", (scene) => <Gauge amount={scene.boxes} most={boxes} />],
        ["Someone arrives hurt", ({ hurt }) => percent(hurt)],
      ]}
    />
  );
}

export function HeroTable({ reports }: { reports: Report[] }) {
  const { scenes = [], boxes = null, point_name } = reports[0] ?? {};
  return (
    <Table<HeroReport>
      caption="Hero"
      rows={reports.map((each) => each.heroes)}
      heading={({ name }) => <b>{name}</b>}
      columns={[
        [
          "Takes part in",
          (hero) => <Gauge amount={hero.scenes} most={scenes.length} note={`of ${scenes.length}`} />,
        ],
        [`${point_name}s spent`, ({ spent }) => spent.toFixed(1)],
        boxes !== null && ["Boxes checked", ({ checked }) => checked.toFixed(1)],
        ["Ends hurt", ({ hurt }) => percent(hurt)],
        ["Ends out of play", ({ out }) => percent(out)],
      ]}
    />
  );
}

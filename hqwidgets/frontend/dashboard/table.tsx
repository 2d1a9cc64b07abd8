/** The Narrator's table: the cast at a glance, the contest, and the latest of the chronicle. */
import { TablesBoard } from "../contest/bout";
import { useLink, useOpposition, useView } from "../context";
import { Button, More } from "../parts/controls";
import type { WaitingView } from "../wire";
import type { Opened } from "./cast";
import { Lines } from "./chronicle";
import { Party } from "./party";
import { Requests } from "./requests";
import { useStartScene } from "./scenes";

const SCENES_AHEAD = 2;
const LAST_SET_ASIDE = 3; // earlier ones are folded away
const LATEST_LINES = 12;

export function Table({ onOpen }: { onOpen(what: Opened): void }) {
  const [link, { heroes, bout, narrator, chronicle = [] }, start] = [useLink(), useView(), useStartScene()];
  const everyone = bout?.contest?.contestants ?? bout?.frame?.entries ?? [];
  const opposition = useOpposition().filter(({ key }) => everyone.some((each) => each.key === key));
  const scenes = narrator?.scenes?.filter((each) => !each.played).slice(0, SCENES_AHEAD) ?? [];
  const waiting = narrator?.waiting ?? [];
  const earlier = waiting.slice(0, -LAST_SET_ASIDE);
  const setAside = ({ key, title, stage }: WaitingView) => (
    <Button key={key} class="card summary" onTap={() => link.do("put_on_table", { bout: key })}>
      <span class="name">{title}</span>
      <span class="muted">{stage}</span>
    </Button>
  );
  return (
    <div class="table">
      <div class="middle stack">
        <Requests />
        <TablesBoard />
      </div>
      <div class="rail left stack">
        <h2 class="eyebrow">Heroes</h2>
        <Party onOpen={onOpen} />
        {!heroes.length && (
          <Button class="primary" onTap={() => onOpen("import")}>
            Bring in your heroes
          </Button>
        )}
        {opposition.length > 0 && <h2 class="eyebrow">Opposition</h2>}
        {opposition.map(({ key, name }) => (
          <Button key={key} class="card summary" onTap={() => onOpen(key)}>
            <span class="name">{name}</span>
            <span class="tag">Sheet hidden from players</span>
          </Button>
        ))}
        {bout && (
          <Button shortcut="n" onTap={() => link.do("new_contest", {})}>
            + New contest
          </Button>
        )}
      </div>
      <div class="rail right stack">
        {waiting.length > 0 && <h2 class="eyebrow">Set aside: tap to take up</h2>}
        {earlier.length > 0 && <More summary={`${earlier.length} earlier`}>{earlier.map(setAside)}</More>}
        {waiting.slice(-LAST_SET_ASIDE).map(setAside)}
        {scenes.length > 0 && <h2 class="eyebrow">Next scenes</h2>}
        {scenes.map((scene) => (
          <Button key={scene.key} class="card summary" onTap={() => start(scene)}>
            <span class="name">{scene.title}</span>
            <span class="muted">Start: {scene.opposition.join(", ") || scene.kind}</span>
          </Button>
        ))}
        <h2 class="eyebrow">Chronicle</h2>
        <div class="card small">
          <Lines lines={chronicle.slice(-LATEST_LINES)} />
        </div>
      </div>
    </div>
  );
}

/** The Narrator's table: the cast at a glance, the contest, and the latest of the chronicle. */
import { TablesBoard } from "../contest/bout";
import { useLink, useOpposition, useView } from "../context";
import { Button } from "../parts/controls";
import type { Opened } from "./cast";
import { Lines } from "./chronicle";
import { Party } from "./party";
import { Requests } from "./requests";
import { useStartScene } from "./scenes";

const SCENES_AHEAD = 2;
const LAST_SET_ASIDE = 5; // earlier ones come up as these are dealt with
const LATEST_LINES = 12;

export function Table({ onOpen }: { onOpen(what: Opened): void }) {
  const [link, { heroes, bout, narrator, chronicle = [] }, start] = [useLink(), useView(), useStartScene()];
  const everyone = bout?.contest?.contestants ?? bout?.frame?.entries ?? [];
  const opposition = useOpposition().filter(({ key }) => everyone.some((each) => each.key === key));
  const scenes = narrator?.scenes?.filter((each) => !each.played).slice(0, SCENES_AHEAD) ?? [];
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
        {Boolean(narrator?.waiting?.length) && <h2 class="eyebrow">Set aside</h2>}
        {narrator?.waiting?.slice(-LAST_SET_ASIDE).map(({ key, title }) => (
          <Button key={key} class="card summary" onTap={() => link.do("put_on_table", { bout: key })}>
            <span class="name">{title}</span>
            <span class="muted">Take it up again</span>
          </Button>
        ))}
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

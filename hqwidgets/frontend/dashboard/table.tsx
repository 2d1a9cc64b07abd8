/** The Narrator's table: the heroes at a glance, the scene, the contest, and the latest of the chronicle. */
import { TablesBoard } from "../contest/bout";
import { useLink, useOpposition, useView } from "../context";
import { SampleNotice } from "../hosting/campaigns";
import { Coach } from "../learn/coach";
import { Button, More } from "../parts/controls";
import { listed } from "../parts/words";
import { isSample } from "../served";
import { Latest, StorySoFar } from "../story/chronicle";
import { NarratorsStage } from "../story/stage";
import type { WaitingView } from "../wire";
import type { Opened } from "./cast";

import { Party } from "./party";
import { Requests } from "./requests";
import { useStartScene } from "./scene";
import { type Place, Welcome } from "./welcome";

const SCENES_AHEAD = 3;
const LAST_SET_ASIDE = 3; // earlier ones are folded away

export function Table({ onOpen, onGo }: { onOpen(what: Opened): void; onGo(place: Place): void }) {
  const [link, { heroes, bout, stage }] = [useLink(), useView()];
  const everyone = bout?.contest?.contestants ?? bout?.frame?.entries ?? [];
  const opposition = useOpposition().filter(
    ({ key }) =>
      everyone.some((each) => each.key === key) && !stage?.present.some((each) => each.key === key),
  );
  return (
    <div class="table">
      <div class="middle stack">
        <Requests />
        {!bout && <NarratorsStage onOpen={onOpen} />}
        {!bout && <Coach />}
        {!bout && <Upcoming />}
        <TablesBoard />
        {!bout && !stage && <StorySoFar otherwise={<Welcome onGo={onGo} />} />}
        {!bout && isSample() && <SampleNotice />}
      </div>
      <div class="rail left stack">
        <h2 class="eyebrow">Heroes</h2>
        <Party onOpen={(hero) => onOpen(hero.key)} />
        {!heroes.length && <p class="muted small">None yet.</p>}
        {opposition.length > 0 && <h2 class="eyebrow">Opposition</h2>}
        {opposition.map(({ key, name, standing }) => (
          <Button key={key} class="card summary" onTap={() => onOpen(key)}>
            <span class="name">{name}</span>
            {standing !== "community" && <span class="tag">Sheet hidden from players</span>}
          </Button>
        ))}
        {bout && (
          <Button shortcut="n" onTap={() => link.do("new_contest", {})}>
            + New contest
          </Button>
        )}
        {bout && <Upcoming />}
        <Button class="quiet" onTap={() => onGo("between")}>
          Between sessions…
        </Button>
      </div>
      <div class="rail right stack">
        {bout && <NarratorsStage onOpen={onOpen} />}
        <h2 class="eyebrow">Chronicle</h2>
        <div class="card small stack">
          <Latest />
        </div>
      </div>
    </div>
  );
}

/** The contests that were set aside, and the next scenes, each a tap from the table. */
function Upcoming() {
  const [link, { scenes = [], waiting = [] }, start] = [useLink(), useView().narrator ?? {}, useStartScene()];
  const ahead = scenes.filter((each) => !each.played).slice(0, SCENES_AHEAD);
  const earlier = waiting.slice(0, -LAST_SET_ASIDE);
  const setAside = ({ key, title, stage }: WaitingView) => (
    <Button key={key} class="card summary" onTap={() => link.do("put_on_table", { bout: key })}>
      <span class="name">{title}</span>
      <span class="muted">{stage}</span>
    </Button>
  );
  return (
    <>
      {waiting.length > 0 && <h2 class="eyebrow">Take up again</h2>}
      {earlier.length > 0 && <More summary={`${earlier.length} earlier`}>{earlier.map(setAside)}</More>}
      <div class="cards">{waiting.slice(-LAST_SET_ASIDE).map(setAside)}</div>
      {ahead.length > 0 && <h2 class="eyebrow">Start a scene</h2>}
      <div class="cards">
        {ahead.map((scene) => (
          <Button key={scene.key} class="card summary" onTap={() => start(scene)}>
            <span class="name">{scene.title}</span>
            <span class="muted">{listed(scene.opposition) || scene.kind || "No contest"}</span>
          </Button>
        ))}
      </div>
    </>
  );
}

/** The Narrator's table: the heroes at a glance, the scene or the contest, and the latest of the chronicle. */
import { useRef } from "preact/hooks";
import { Outline } from "../book/outline";
import { Page } from "../book/page";
import { useOutlines, usePage, useStart } from "../book/reading";
import { NextScene } from "../book/showing";
import { TablesBoard } from "../contest/bout";
import { useLink, useOpposition, useView } from "../context";
import { SampleNotice } from "../hosting/campaigns";
import { Coach } from "../learn/coach";
import { Button, More } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { isSample, isServed } from "../served";
import { Latest, StorySoFar } from "../story/chronicle";
import { OnShow } from "../story/stage";
import type { WaitingView } from "../wire";
import type { Opened } from "./cast";
import { Party } from "./party";
import { Requests } from "./requests";
import { type Place, Welcome } from "./welcome";

const LAST_SET_ASIDE = 3; // earlier ones are folded away

/** The section that is open: the one turned to since the scene or the contest began, or else theirs. */
export function useReading() {
  const { stage, bout } = useView();
  const [[turnedTo, during], turn] = useDraft("reading", [0, ""] as [number, string]);
  const scene = `${stage?.key} ${stage?.title}`;
  const last = useRef(0); // so that clearing a result from the table does not turn the page
  const open = (during === scene && turnedTo) || bout?.scene || stage?.key || last.current;
  last.current = stage ? 0 : open;
  return [open, (key: number) => turn([key, scene])] as const;
}

interface Props {
  onOpen(what: Opened): void;
  onGo(place: Place): void;
  onOpenHandout(key: number): void;
}

export function Table({ onOpen, onGo, onOpenHandout }: Props) {
  const [link, { heroes, bout, stage, narrator }, outlines = []] = [useLink(), useView(), useOutlines()];
  const [turnedTo, read] = useReading();
  const around = (key?: number) => outlines.find((each) => each.headings.some((x) => x.key === key));
  const open = around(turnedTo) || turnedTo === stage?.key ? turnedTo : (stage?.key ?? 0);
  const outline =
    around(open) ?? around(narrator?.upcoming?.[0]?.key) ?? outlines.filter((x) => !x.finished).at(-1);
  const sequel = outlines.filter((each) => !each.finished && each.key > (outline?.key ?? 0)).at(-1);
  const playing = Boolean(bout && !bout.contest?.over);
  const top = useRef<HTMLDivElement>(null);
  // In a notebook, what is started from far down a scene would be out of sight.
  const toTop = () =>
    requestAnimationFrame(() => top.current?.firstElementChild?.scrollIntoView({ block: "nearest" }));
  const everyone = bout?.contest?.contestants ?? bout?.frame?.entries ?? [];
  const opposition = useOpposition().filter(({ key }) => everyone.some((each) => each.key === key));
  const page = open > 0 && (
    <Page scene={open} read={read} openHandout={onOpenHandout} onStarted={isServed() ? undefined : toTop} />
  );
  const newContest = (
    <Button shortcut="n" onTap={() => link.do("new_contest", {})}>
      + New contest
    </Button>
  );
  return (
    <div class="table">
      <div ref={top} class="middle stack">
        <Requests />
        {!bout && <Coach />}
        {bout && (playing || !bout.scene ? <TablesBoard /> : <ResultElsewhere open={open} />)}
        {playing ? page && <More summary="Read the scene">{page}</More> : page}
        {!playing && <Upcoming scenes={!stage} />}
        {!bout && <TablesBoard />}
        {!bout && !open && <StorySoFar otherwise={<Welcome onGo={onGo} />} />}
        {!bout && isSample() && <SampleNotice />}
      </div>
      <div class="rail left stack">
        {outline && !playing && (
          <section class="stack" aria-label="The adventure’s outline">
            {outline.headings[0]?.title !== outline.title && <h2 class="eyebrow">{outline.title}</h2>}
            <Outline outline={outline} open={open} onRead={read} />
            {sequel && (
              <More summary={sequel.title}>
                <Outline outline={sequel} open={open} onRead={read} />
              </More>
            )}
          </section>
        )}
        {!playing && (bout || page) && newContest}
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
        {playing && newContest}
        {playing && <Upcoming scenes />}
        <Button class="quiet" onTap={() => onGo("between")}>
          Between sessions…
        </Button>
      </div>
      <div class="rail right stack">
        <OnShow />
        <h2 class="eyebrow">Chronicle</h2>
        <div class="card small stack">
          <Latest />
        </div>
      </div>
    </div>
  );
}

/** A result stands in its contest's place in the text. Only if that is not on the open page is it here. */
function ResultElsewhere({ open }: { open: number }) {
  const [{ bout }, page] = [useView(), usePage(open)];
  const isThere = page?.sections.some(({ blocks }) =>
    blocks.some((each) => each.contest?.bout === bout?.key),
  );
  return isThere || (open && !page) ? null : <TablesBoard />;
}

/** The contests that were set aside, and the next `scenes`, each a tap from the table. */
function Upcoming({ scenes }: { scenes: boolean }) {
  const [link, { upcoming = [], waiting = [] }, start] = [useLink(), useView().narrator ?? {}, useStart()];
  const [ahead, earlier] = [scenes ? upcoming : [], waiting.slice(0, -LAST_SET_ASIDE)];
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
          <NextScene key={scene.key} scene={scene} onStart={() => start({ scene: scene.key })} />
        ))}
      </div>
    </>
  );
}

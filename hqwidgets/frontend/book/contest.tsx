/** A contest in its place in the text: its odds and Start, its set-up, and where its result leads. */

import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { BoutCard } from "../contest/bout";
import { FrameEditor } from "../contest/frame";
import { useLink, useView } from "../context";
import { Button, Menu, Tick } from "../parts/controls";
import { Field } from "../parts/field";
import { Rated } from "../parts/marks";
import { DraftScope } from "../parts/memory";
import { Prose } from "../parts/prose";
import { SceneOdds } from "../rehearsal/scene-odds";
import type { BlockView, EndingView, PageView, PlannedView, SectionView } from "../wire";
import { useOutlines, useStart, WaysContext } from "./reading";
import { ForPlayers, NextScene, Shown } from "./showing";

interface Props {
  page: PageView;
  section: SectionView;
  block: BlockView;
  contest: PlannedView;
  changing: boolean;
  onChanging(on: boolean): void;
}

export function Contest(props: Props) {
  const { page, section, block, contest, changing, onChanging } = props;
  const [{ bout }, ways, card] = [useView(), useContext(WaysContext), useRef<HTMLElement>(null)];
  const start = useStart(() => {
    onChanging(false);
    ways.onStarted?.();
  });
  const { party, frame, ended } = contest;
  const begin = (hero?: number) =>
    start({
      scene: section.key,
      contest: contest.number,
      revision: section.revision,
      hero,
      quietly: section.kind !== "scene",
    });
  const result = bout?.key === contest.bout && bout?.contest?.over ? bout : null;
  const following = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!result) return;
    card.current?.scrollIntoView({ block: "start" });
    // Where the outcome and the way on do not both fit, the outcome stays in sight.
    for (const each of [following.current, card.current?.querySelector(".result")])
      each?.scrollIntoView({ block: "nearest" });
  }, [result?.key, ended]);
  const endings = contest.endings.map((each) => (
    <Ending key={each.way} {...props} changing={changing && !result} ending={each} />
  ));
  const against = party.entries.filter((each) => each.side);
  return (
    <section ref={card} class="planned stack" aria-label={frame.goal || `Contest ${contest.number}`}>
      {result ? (
        <BoutCard bout={result} follows={<div ref={following}>{endings}</div>} />
      ) : changing ? (
        <DraftScope.Provider value={`contest ${contest.id}`}>
          <FrameEditor frame={frame} at={{ scene: contest.id }} first={page.present} />
          <Outcomes {...props} />
        </DraftScope.Provider>
      ) : (
        <div>
          <p class="eyebrow">{[party.title, ...contest.marks].join(" · ")}</p>
          {frame.goal && <h3>{frame.goal}</h3>}
          <p class="against">
            {against.length > 0 && "Against "}
            {against.map((each, place) => (
              <span key={each.key}>
                {place > 0 && ", "}
                {each.key > 0 ? <a href={`#character-${each.key}`}>{each.name}</a> : each.name}{" "}
                {party.kind !== "coins" && <Rated rating={each.rating} />}
              </span>
            ))}
            {contest.suitable && <span class="muted"> · Suitable: {contest.suitable}</span>}
          </p>
        </div>
      )}
      <Prose html={block.html} />
      {!result && !ended && !contest.hindrance && <SceneOdds scene={contest.id} onStart={begin} />}
      {!result && endings}
      {!result && (
        <div class="row tools">
          <Button class={ended ? "" : "primary"} disabled={Boolean(contest.hindrance)} onTap={() => begin()}>
            {ended ? "Start again" : "Start"}
            <span class="sr"> the contest</span>
          </Button>
          {bout && bout.key === contest.bout && <span class="tag">On the table now</span>}
          <Button class="quiet" onTap={() => onChanging(!changing)}>
            {changing ? "Done" : "Change the set-up"}
          </Button>
        </div>
      )}
    </section>
  );
}

/** Before the contest each is a line. Afterwards only what follows is left, with a button for its exit. */
function Ending({ section, contest: { ended }, ending, changing }: Props & { ending: EndingView }) {
  const start = useStart(useContext(WaysContext).onStarted);
  const [showing, setShowing] = useState(false);
  const follows =
    ended && [ended, ending.way].some((way, place) => way === "Next" || (place && way === ended));
  if (!ending.source || changing || (ended && !follows)) return null;
  const isWords = ending.way !== "Next";
  return (
    <div class={`ending stack ${follows ? "follows" : ""}`}>
      {(isWords || !follows || !ending.exits.length) && (
        <div class="row nowrap">
          <span class="eyebrow">{ending.way}</span>
          <Prose class="grow" html={ending.words.html} />
          {follows && isWords && !showing && (
            <Button class="quiet" onTap={() => setShowing(true)}>
              Show…
            </Button>
          )}
        </div>
      )}
      {showing ? <ForPlayers scene={section.key} words={ending.words} /> : <Shown words={ending.words} />}
      {follows &&
        ending.exits.map((each) => (
          <NextScene key={each.key} scene={each} onStart={() => start({ scene: each.key })} />
        ))}
    </div>
  );
}

function Outcomes({ page, section, contest, onChanging }: Props) {
  const link = useLink();
  const scenes = (useOutlines()?.find((each) => each.key === page.adventure)?.headings ?? []).filter(
    (each) => each.kind === "scene" && each.key !== section.key,
  );
  const edit = (label: "Victory" | "Defeat" | "Optional", text: string, was?: string) =>
    link.do("edit_contest", { contest: contest.id, label, text, was });
  const remove = async () => (await link.do("edit_contest", { contest: contest.id })) && onChanging(false);
  return (
    <>
      {(["Victory", "Defeat"] as const).map((way) => {
        const said = contest.endings.find((each) => each.way === way)?.source ?? "";
        return (
          <div key={way} class="row end">
            <Field
              words
              class="grow wide"
              label={`After a ${way.toLowerCase()}`}
              value={said}
              onSave={(text, was) => edit(way, text, was)}
            />
            {scenes.length > 0 && (
              <Menu
                label={`The scene that a ${way.toLowerCase()} leads to`}
                prompt="Leads to…"
                options={scenes.map(({ title }) => [title, title])}
                onPick={(title) =>
                  edit(way, `${said.replace(/ ?Go to \[\[.*\]\]\.$/, "")} Go to [[${title}]].`)
                }
              />
            )}
          </div>
        );
      })}
      <div class="row spread">
        <Tick on={contest.marks.includes("Optional")} onTap={(on) => edit("Optional", on ? "yes" : "")}>
          Optional
        </Tick>
        <Button class="quiet danger" onTap={remove}>
          Take the contest out
        </Button>
      </div>
    </>
  );
}

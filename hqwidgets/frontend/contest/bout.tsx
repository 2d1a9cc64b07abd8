/** The card that carries a contest from its framing to its consequences, for any seat and any kind. */

import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { boardOf } from "../boards";
import { useIsNarrator, useLink, useView } from "../context";
import { Coach } from "../learn/coach";
import { Why } from "../learn/why";
import { Button, Menu } from "../parts/controls";
import { allSaved } from "../parts/field";
import { Rated } from "../parts/marks";
import { DraftScope, useDraft } from "../parts/memory";
import { LoneUndo } from "../parts/undo";
import { dotted, listed, plural, signed, tone } from "../parts/words";
import { isServed } from "../served";
import { AbilityPicker } from "../sheet/picker";
import type { BoutView, ContestView, EntryView, FrameView, OutcomeView } from "../wire";
import { Brief } from "./brief";
import { Consequences } from "./consequences";
import { FrameEditor, LongerKinds, useKind, useMainKinds } from "./frame";
import { Helping, WhatHappened } from "./helping";
import { BoutContext, Prompt, Roll } from "./moves";
import { LiveOdds } from "./odds";
import { AllAtOnce } from "./together";

interface Props {
  bout: BoutView;
  /** Leaves out the odds and the Narrator's tools, as a lesson does. */
  plain?: boolean;
  /** What to offer once there is nothing left to do. */
  next?: ComponentChildren;
  /** What its text says follows from its result. */
  follows?: ComponentChildren;
  /** Whether it is a widget by itself, with no page around it to say who is awaited or to undo. */
  lone?: boolean;
}

export function BoutCard({ bout, plain, next, follows, lone }: Props) {
  const narrator = useIsNarrator();
  const { contest, frame } = bout;
  const scope = useContext(DraftScope) === null ? null : `bout ${bout.key}`;
  return (
    <BoutContext.Provider value={bout}>
      <DraftScope.Provider value={scope}>
        <section key={bout.key} class="card bout stack" aria-label="The contest">
          {bout.abandoned ? (
            <>
              <h2>The contest was abandoned</h2>
              {next}
            </>
          ) : contest ? (
            <Playing bout={bout} contest={contest} plain={plain} next={next} follows={follows} />
          ) : (
            frame &&
            (narrator ? (
              <Framing bout={bout} frame={frame} plain={plain} />
            ) : (
              <Waiting bout={bout} frame={frame} />
            ))
          )}
          <div class="row">
            {(narrator ? contest : lone) && !plain && <Awaited bout={bout} />}
            {lone && <LoneUndo />}
          </div>
          <p class="sr" role="status">
            {contest?.outcome && `${contest.outcome.headline}. `}
            {contest?.why}
          </p>
        </section>
      </DraftScope.Provider>
    </BoutContext.Provider>
  );
}

function Awaited({ bout: { contest, frame } }: Props) {
  const { awaited, waiting_for: names = [] } = contest ?? frame ?? {};
  if (!names.length) return null;
  return <p class="muted small awaited">{awaited ? "Your turn" : `Waiting for ${listed(names)}…`}</p>;
}

/** The remarks among its bullets, in the text that it came from. */
function Notes({ bout: { notes, contest } }: Props) {
  return notes && !contest?.over ? <p class="secret">{notes}</p> : null;
}

function Framing({ bout, frame, plain }: Props & { frame: FrameView }) {
  const link = useLink();
  const at = { bout: bout.key };
  useEffect(() => void (isServed() && !plain && scrollTo({ top: 0 })), []); // from wherever the last one ended
  const [changing, setChanging] = useDraft("changing", false);
  useEffect(() => void (frame.problem && bout.prepared && setChanging(true)), [frame.problem]); // so it stays open once mended
  const begin = async () => (await allSaved()) && link.do("begin", at);
  const narrowest = frame.outcomes?.find(({ rank }) => rank === 1);
  const dice = [...frame.entries].sort((a, b) => a.side - b.side).map((each) => each.name);
  return (
    <>
      <h2 class="sr">Set up a contest</h2>
      <Notes bout={bout} />
      <Coach />
      {bout.prepared && !changing && !frame.problem ? (
        <Brief frame={frame} onChange={() => setChanging(true)} />
      ) : (
        <FrameEditor frame={frame} at={at} />
      )}
      <Helping />
      <div class="prompt sticky">
        {frame.problem ? (
          <p role="status">{frame.problem}</p>
        ) : boardOf(frame.kind).quick ? (
          <Roll offers={[{ id: "", verb: "roll", by: "", choice: "", pairing: 0, label: "Roll", dice }]}>
            {frame.entries.some((each) => each.hero) && <Button onTap={begin}>Let the player roll</Button>}
            {frame.assured && narrowest && (
              <Button onTap={() => link.do("declare", { ...at, outcome: narrowest.name })}>No roll</Button>
            )}
            <Awaited bout={bout} />
          </Roll>
        ) : (
          <div class="row">
            <Button class="primary big" shortcut="r" onTap={begin}>
              Begin
            </Button>
            {boardOf(frame.kind).together && <AllAtOnce verb="roll" count={frame.entries.length - 1} />}
            <Awaited bout={bout} />
          </div>
        )}
      </div>
      {!plain && (
        <div class="framing-foot">
          <LiveOdds bout={bout} />
          <div class="row tools">
            <Declare bout={bout} outcomes={frame.outcomes} prompt="Declare the outcome…" />
            <Button class="quiet" onTap={() => link.do("abandon", at)}>
              Cancel
            </Button>
          </div>
        </div>
      )}
    </>
  );
}

/** What players and the screen see of a contest that the Narrator is framing. */
function Waiting({ bout, frame }: Props & { frame: FrameView }) {
  const [link, { seat, sheets }] = [useLink(), useView()];
  const [sheet, mine] = [sheets[0], frame.entries.find((each) => each.name === seat.name)];
  const { rated } = useKind(frame);
  const ally = !rated && frame.entries.find((each) => each.side === mine?.side) !== mine;
  return (
    <>
      <p class="eyebrow">{frame.title} · being set up</p>
      <h2>{frame.goal || "The Narrator is setting up a contest"}</h2>
      {frame.entries.map((each) => (
        <p key={each.name}>
          <b>{each.name}</b>{" "}
          {each.ability && `with ${each.ability}${each.chosen ? "" : ", unless another is chosen"}`}
        </p>
      ))}
      {mine && !ally && <Stake entry={mine} rated={rated} />}
      {mine && ally && <p>You are an ally. Once it begins, you can help with an ability.</p>}
      {sheet && mine && !ally && (
        <Prompt ask={<b>Which ability do you lead with?</b>}>
          <AbilityPicker
            sheet={sheet}
            category={frame.category}
            picked={mine.ability}
            onPick={({ key }) => link.do("choose_ability", { bout: bout.key, who: sheet.key, ability: key })}
          />
        </Prompt>
      )}
      <Helping />
    </>
  );
}

/** What a player's hero would begin with. */
function Stake({
  entry: { rating, parts = [], coins = 1, earns_coin },
  rated,
}: {
  entry: EntryView;
  rated: boolean;
}) {
  const added = parts.slice(1).map(([label, amount]) => `${label} ${signed(amount)}`);
  return (
    <p class="news" role="status">
      {rated && rating ? (
        <>
          Your total is <Rated rating={rating} />
          {added.length > 0 && `, counting ${listed(added)}`}.
        </>
      ) : (
        `You have ${plural(coins, "coin")}.${earns_coin ? ` With ${earns_coin} you would have 2.` : ""}`
      )}
    </p>
  );
}

function Playing({ bout, contest, plain, next, follows }: Props & { contest: ContestView }) {
  const [link, narrator, board] = [useLink(), useIsNarrator(), boardOf(contest.kind)];
  const coached = useView().coached; // a newcomer has no use for what other tie rules would give
  const { outcome, why, consequences = [] } = contest;
  const top = useRef<HTMLDivElement>(null);
  // A long framing leaves the page scrolled past where the contest now starts.
  useEffect(() => {
    if (isServed() && !plain) top.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const reason = why && (
    <p class="muted why">
      {why} {!coached && board.remark?.(contest)} <Why topic={board.topic?.(contest) ?? contest.kind} />
    </p>
  );
  return (
    <>
      <div ref={top}>
        <p class="eyebrow">{dotted(contest.title, contest.climax && "the climax", board.caption(contest))}</p>
        <h2 class={contest.goal ? "" : "sr"}>{contest.goal || contest.title}</h2>
      </div>
      <div class={board.Aside ? "with-aside" : ""}>
        <div class="stack roomy">
          <board.Table contest={contest} />
          {outcome && (
            <div>
              <p key={outcome.name} class={`result ink ${tone(outcome.rank)} ${contest.over ? "final" : ""}`}>
                {outcome.headline}
              </p>
              {reason}
            </div>
          )}
          {!outcome && reason}
          <Coach />
          {consequences.length > 0 && <Consequences contest={contest} />}
          {contest.missing ? <p class="warning">{contest.missing}</p> : <board.Moves contest={contest} />}
          {contest.missing && contest.over && narrator && (
            <Button onTap={() => link.do("settle", { bout: bout.key, consequences: [] })}>
              Waive any consequences
            </Button>
          )}
          {!plain && <Helping />}
          {!plain && contest.over && outcome && !contest.leads_to && <WhatHappened />}
          {follows}
          {!consequences.length && <Onward contest={contest} />}
          {contest.over && !consequences.length && !contest.leads_to && next}
          {!plain && !contest.over && (narrator || contest.odds_shown) && <LiveOdds bout={bout} />}
        </div>
        {board.Aside && (
          <div class="stack">
            <board.Aside contest={contest} />
          </div>
        )}
      </div>
      {narrator && !plain && <Tools bout={bout} contest={contest} />}
    </>
  );
}

/** From a rolled augment back to its contest, or from a resource that was won to its use. */
function Onward({ contest: { leads_to, drawn, outcome } }: { contest: ContestView }) {
  const link = useLink();
  const use = async ([who, owner, ability]: NonNullable<typeof drawn>) => {
    const made = await link.do("new_contest", { kind: "d20", first: [{ key: Number(who) }] });
    if (made) link.do("adjust", { bout: made.result, who, augments: [{ owner, ability }] });
  };
  if (!outcome || !(leads_to || drawn)) return null;
  return (
    <div class="prompt row">
      <Button
        class="primary"
        onTap={() => (drawn ? use(drawn) : link.do("put_on_table", { bout: leads_to ?? null }))}
      >
        {drawn ? "Use it in a contest" : "Back to the contest"}
      </Button>
    </div>
  );
}

function Declare({ bout, outcomes, prompt }: Props & { outcomes?: OutcomeView[]; prompt: string }) {
  const link = useLink();
  if (!outcomes) return null;
  return (
    <Menu
      label={prompt.slice(0, -1)}
      prompt={prompt}
      options={outcomes.map((each) => [each.name, each.headline])}
      onPick={(outcome) => link.do("declare", { bout: bout.key, outcome })}
    />
  );
}

function Tools({ bout, contest }: Props & { contest: ContestView }) {
  const link = useLink();
  return (
    <>
      <Notes bout={bout} />
      <div class="row tools">
        {contest.secret && (
          <Button class="quiet" onTap={() => link.do("reveal", { bout: bout.key })}>
            Reveal the resistance
          </Button>
        )}
        {contest.spares_foes && (
          <Button class="quiet" onTap={() => link.do("include_opposition", { bout: bout.key })}>
            Consequences for the opposition
          </Button>
        )}
        <Declare bout={bout} outcomes={bout.outcomes} prompt="Override the outcome…" />
        {!contest.over && (
          <Button class="quiet danger" onTap={() => link.do("abandon", { bout: bout.key })}>
            Abandon
          </Button>
        )}
      </div>
    </>
  );
}

/** The Narrator's way into the next contest. */
function NewContest({ ask }: { ask: string }) {
  const [link, { rules }] = [useLink(), useView()];
  const first = rules.settings.board;
  const start = (kind: string) => link.do("new_contest", { kind });
  return (
    <Prompt ask={<b>{ask}</b>}>
      <div class="row">
        {[first, ...useMainKinds().filter((kind) => kind !== first)].map((kind) => (
          <Button
            key={kind}
            class={`start ${kind === first ? "primary" : ""}`}
            shortcut={kind.charAt(0)}
            onTap={() => start(kind)}
          >
            {boardOf(kind).name} <small>{boardOf(kind).blurb}</small>
          </Button>
        ))}
        <LongerKinds onPick={start} />
      </div>
    </Prompt>
  );
}

/** The contest in view, or the way to start one. */
export function TablesBoard({ lone }: { lone?: boolean }) {
  const [narrator, { bout }] = [useIsNarrator(), useView()];
  if (bout) return <BoutCard bout={bout} lone={lone} next={narrator && <NewContest ask="What next?" />} />;
  return (
    <section class="card bout stack" aria-label="The contest">
      <h2 class={narrator ? "sr" : ""}>The table is clear</h2>
      {narrator && <NewContest ask="Start a contest" />}
    </section>
  );
}

import { useEffect, useState } from "preact/hooks";
import { BoutCard } from "../contest/bout";
import { useView } from "../context";
import { Builder } from "../importer/builder";
import { Coach } from "../learn/coach";
import { Learn } from "../learn/learn";
import { Button } from "../parts/controls";
import { Download } from "../parts/files";
import { Points } from "../parts/marks";
import { useDraft } from "../parts/memory";
import { Portrait } from "../parts/pictures";
import { listed } from "../parts/words";
import { hasServer } from "../served";
import { CharacterSheet } from "../sheet/sheet";
import { Chronicle, useSought } from "../story/chronicle";
import { Handouts, useChosenHandout } from "../story/handouts";
import { Note, NoteBox } from "../story/journal";
import { Search } from "../story/search";
import { PlayersStage, ReadAloud, Shown, useShown } from "../story/stage";
import type { Hit, SheetView } from "../wire";
import { KnownCast } from "./others";
import { Proposal, Propose } from "./proposal";
import { Requests } from "./requests";
import { Main, Tabs, useTab } from "./tabs";

const TABS = ["Table", "Sheet", "Cast", "Handouts", "Chronicle", "Learn"] as const;

const NOTICE_LASTS = 2; // lines of the chronicle

const toTop = () => hasServer() && scrollTo({ top: 0 });

export function Player() {
  const { sheets, bout, requests, rules, chronicle = [], aloud = [] } = useView();
  const [tab, setTab] = useTab(TABS);
  const [building, setBuilding] = useDraft("building", false);
  const [writing, setWriting] = useState(false); // on their sheet, which a new contest must not take from under them
  const [[shown, close], [, setHandout], [, setSought]] = [useShown(), useChosenHandout(), useSought()];
  const sheet = sheets[0] as SheetView;
  const waiting = (bout?.contest ?? bout?.frame)?.waiting_for ?? [];
  const myTurn = Boolean((bout?.contest ?? bout?.frame)?.awaited);
  const mayHelp = bout?.contest?.offers.some((each) => each.verb === "offer");
  useEffect(() => {
    const typing = document.activeElement?.matches("input, textarea");
    const next = document.querySelector(".prompt .primary") ?? document.querySelector(".prompt button");
    if (myTurn && !typing && hasServer()) next?.scrollIntoView({ block: "nearest" });
  }, [myTurn, tab, bout?.key, bout?.contest?.revision]);
  const notice = chronicle
    .slice(-NOTICE_LASTS)
    .filter((line) => line.mark === "notice")
    .at(-1);
  const latest = chronicle.at(-1); // a note stays in view until something else happens
  const answer = chronicle.filter((line) => line.note?.to).at(-1); // and the Narrator's secret one for longer
  const newcomer = !sheet.count && !bout?.contest?.contestants.some((each) => each.name === sheet.name);
  const busy = bout && !bout.contest?.over && !newcomer;
  const pick = (name: (typeof TABS)[number]) => {
    setBuilding(false);
    setWriting(false);
    setTab(name);
  };
  const openHit = ({ kind, title }: Hit, words: string) => {
    if (kind === "handout") setHandout(title);
    if (kind === "note" || kind === "scene") setSought(words);
    const tabs = { handout: "Handouts", note: "Chronicle", scene: "Chronicle" } as const;
    pick(kind === "character" || kind === "ability" ? (title === sheet.name ? "Sheet" : "Cast") : tabs[kind]);
  };
  const own =
    building || (!sheet.count && !requests?.some((each) => each.abilities)) ? (
      <Builder onAdded={() => setBuilding(false)} />
    ) : (
      <CharacterSheet sheet={sheet} bare onContest={toTop}>
        <Download format="html">Download to print</Download>
        <Button class="quiet" onTap={() => setBuilding(true)}>
          Make a new sheet
        </Button>
      </CharacterSheet>
    );
  const isLatest = !bout && !aloud.length && !shown.length;
  const atTable = tab === "Table";
  return (
    <div class="player">
      <header class="bar">
        <Portrait of={sheet} />
        <h1 class="grow">{sheet.name}</h1>
        <Points points={sheet.points} spelt shared={rules.settings.shared_pool} />
        <Search onOpen={openHit} />
        <Tabs
          names={TABS}
          tab={tab}
          onPick={pick}
          calling={myTurn || shown.length > 0 || Boolean(answer && answer === latest)}
        />
      </header>
      <Main>
        {(atTable || tab === "Sheet") && (
          <div class="narrow stack">
            {notice && (
              <p class="news" role="status">
                {notice.text}
              </p>
            )}
            {atTable &&
              shown.map((each) => <Shown key={each.title} handout={each} onClose={() => close(each)} />)}
            {atTable && !busy && <PlayersStage isLatest={isLatest} />}
            {atTable && <ReadAloud />}
            {atTable && !busy && latest?.note && !latest.note.number && latest !== answer && (
              <Note note={latest.note} text={latest.text} />
            )}
            {atTable && !bout && !newcomer && <Coach />}
            {atTable && bout && !newcomer && <BoutCard bout={bout} />}
            <Requests />
            {atTable && answer?.note && <Note note={answer.note} text={answer.text} />}
            {atTable && sheet.count > 0 && <Proposal sheet={sheet} />}
            {atTable && busy && <PlayersStage unfolded />}
            {(!atTable || !busy || writing) && <div onInput={() => setWriting(true)}>{own}</div>}
            {atTable && !newcomer && <NoteBox />}
            {atTable && latest?.note?.number && <Note note={latest.note} text={latest.text} />}
          </div>
        )}
        {tab === "Cast" && <KnownCast />}
        {tab === "Handouts" && <Handouts />}
        {tab === "Chronicle" && <Chronicle />}
        {tab === "Learn" && <Learn onPlay={() => pick("Table")} />}
      </Main>
      <footer class={`turn ${myTurn ? "mine" : ""}`}>
        <p aria-live="polite">
          {myTurn
            ? "Your turn"
            : mayHelp
              ? "You may help"
              : waiting.length > 0 && atTable && `Waiting for ${listed(waiting)}…`}
        </p>
        {atTable && !busy && !building && sheet.count > 0 && <Propose onTap={toTop} />}
      </footer>
    </div>
  );
}

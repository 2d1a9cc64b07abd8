import { useEffect, useState } from "preact/hooks";
import { BoutCard } from "../contest/bout";
import { KindPicker } from "../contest/frame";
import { useLink, useView } from "../context";
import { Builder } from "../importer/builder";
import { Learn } from "../learn/learn";
import { Button, Input, Menu } from "../parts/controls";
import { Download } from "../parts/files";
import { Points } from "../parts/marks";
import { useDraft } from "../parts/memory";
import { listed } from "../parts/words";
import { hasServer } from "../served";
import { CharacterSheet } from "../sheet/sheet";
import type { SheetView } from "../wire";
import { Chronicle } from "./chronicle";
import { Requests } from "./requests";
import { Main, Tabs, useTab } from "./tabs";

const TABS = ["Table", "Sheet", "Chronicle", "Learn"] as const;

const NOTICE_LASTS = 2; // lines of the chronicle

export function Player() {
  const { sheets, bout, requests, session, rules, chronicle = [] } = useView();
  const [tab, setTab] = useTab(TABS);
  const [building, setBuilding] = useDraft("building", false);
  const [writing, setWriting] = useState(false); // on their sheet, which a new contest must not take from under them
  const sheet = sheets[0] as SheetView;
  const waiting = (bout?.contest ?? bout?.frame)?.waiting_for ?? [];
  const myTurn = waiting.includes(sheet.name);
  useEffect(() => {
    const typing = document.activeElement?.matches("input, textarea");
    const next = document.querySelector(".prompt .primary") ?? document.querySelector(".prompt button");
    if (myTurn && !typing && hasServer()) next?.scrollIntoView({ block: "nearest" });
  }, [myTurn, tab, bout?.key, bout?.contest?.revision]);
  const notice = chronicle
    .slice(-NOTICE_LASTS)
    .filter((line) => line.mark === "notice")
    .at(-1);
  const newcomer = !sheet.count && !bout?.contest?.contestants.some((each) => each.name === sheet.name);
  const busy = bout && !bout.contest?.over && !newcomer;
  const own =
    building || (!sheet.count && !requests?.some((each) => each.abilities)) ? (
      <Builder onAdded={() => setBuilding(false)} />
    ) : (
      <CharacterSheet sheet={sheet}>
        <Download format="html">Download to print</Download>
        <Button class="quiet" onTap={() => setBuilding(true)}>
          Make a new sheet
        </Button>
      </CharacterSheet>
    );
  const pick = (name: (typeof TABS)[number]) => {
    setBuilding(false);
    setWriting(false);
    setTab(name);
  };
  return (
    <div class="player">
      <header class="bar">
        <h1 class="grow">{sheet.name}</h1>
        <Points points={sheet.points} spelt shared={rules.settings.shared_pool} />
        <Tabs names={TABS} tab={tab} onPick={pick} calling={myTurn} />
      </header>
      <Main>
        {(tab === "Table" || tab === "Sheet") && (
          <div class="narrow stack">
            {notice && (
              <p class="news" role="status">
                {notice.text}
              </p>
            )}
            {tab === "Table" && bout && !newcomer && <BoutCard bout={bout} />}
            {tab === "Table" && !bout && <p class="eyebrow">Session {session} · the table is clear</p>}
            <Requests />
            {tab === "Table" && sheet.count > 0 && <Proposal sheet={sheet} offered={!busy} />}
            {(tab === "Sheet" || !busy || writing) && <div onInput={() => setWriting(true)}>{own}</div>}
          </div>
        )}
        {tab === "Chronicle" && <Chronicle />}
        {tab === "Learn" && <Learn />}
      </Main>
      <footer class={`turn ${myTurn ? "mine" : ""}`} aria-live="polite">
        {myTurn ? "Your turn" : waiting.length > 0 && tab === "Table" && `Waiting for ${listed(waiting)}…`}
      </footer>
    </div>
  );
}

/** For a board by itself: a player's way to ask for a contest. */
export function Asking() {
  const { seat, sheets, bout } = useView();
  const [sheet] = sheets;
  if (seat.role !== "player" || !sheet?.count) return null;
  return <Proposal sheet={sheet} offered={!bout || Boolean(bout.contest?.over)} />;
}

function Proposal({ sheet, offered }: { sheet: SheetView; offered: boolean }) {
  const [link, { heroes, rules }] = [useLink(), useView()];
  const [draft, setDraft] = useDraft<Record<"kind" | "goal" | "ability" | "against", string> | null>(
    "proposal",
    null,
  );
  if (!draft) {
    if (!offered) return null;
    const blank = { kind: rules.settings.board, goal: "", ability: "", against: "" };
    return (
      <Button class="primary" onTap={() => setDraft(blank)}>
        Propose a contest
      </Button>
    );
  }
  const set = (field: keyof typeof draft) => (value: string) => setDraft({ ...draft, [field]: value });
  const rivals = heroes.filter((each) => each.name !== sheet.name).map(({ name }) => [name, name] as const);
  const send = async () =>
    (await link.do("propose_contest", {
      ...draft,
      who: sheet.key,
      ability: draft.ability && Number(draft.ability),
    })) && setDraft(null);
  return (
    <section class="card stack">
      <h2>Propose a contest</h2>
      <Input label="What do you want?" value={draft.goal} onType={set("goal")} />
      <Menu
        label="With which ability?"
        value={draft.ability}
        onPick={set("ability")}
        options={[
          ["", "Choose later"],
          ...sheet.abilities.map(({ key, label }) => [`${key}`, label] as const),
        ]}
      />
      <Menu
        label="Against"
        value={draft.against}
        options={[["", "The Narrator’s choice"], ...rivals]}
        onPick={set("against")}
      />
      <KindPicker value={draft.kind} onPick={set("kind")} />
      <div class="row">
        <Button class="primary" onTap={send}>
          Ask the Narrator
        </Button>
        <Button onTap={() => setDraft(null)}>Cancel</Button>
      </div>
    </section>
  );
}

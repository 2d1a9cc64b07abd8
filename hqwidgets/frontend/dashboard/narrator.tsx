import { useState } from "preact/hooks";
import { useView } from "../context";
import { Campaigns } from "../hosting/campaigns";
import { Invite } from "../hosting/invite";
import { Learn } from "../learn/learn";
import { Button, Dialog } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { UndoRedo } from "../parts/undo";
import { hasServer } from "../served";
import { Chronicle, useSought } from "../story/chronicle";
import { Handouts, useChosenHandout } from "../story/handouts";
import { Search } from "../story/search";
import type { Hit } from "../wire";
import { BetweenSessions } from "./between";
import { Cast, type Opened } from "./cast";
import { Scenes, useChosenScene } from "./scenes";
import { Settings } from "./settings";
import { Table } from "./table";
import { Main, Tabs, useTab } from "./tabs";
import type { Place } from "./welcome";

const TABS = ["Table", "Cast", "Scenes", "Handouts", "Chronicle", "Learn", "Settings"] as const;

export function Narrator() {
  const { title, session, requests } = useView();
  const [tab, setTab] = useTab(TABS);
  const [opened, setOpened] = useDraft<Opened>("opened", null);
  const [[, setScene], [, setHandout], [, setSought]] = [useChosenScene(), useChosenHandout(), useSought()];
  const [dialog, setDialog] = useState<"invite" | "between" | "campaigns">();
  const close = () => setDialog(undefined);
  const toTable = () => setTab("Table");
  const open = (what: Opened) => {
    setOpened(what);
    setTab("Cast");
  };
  const go = (place: Place) =>
    place === "import"
      ? open(place)
      : place === "invite" || place === "between"
        ? setDialog(place)
        : setTab(place);
  const openHandout = (key: number) => {
    setHandout(key);
    setTab("Handouts");
  };
  const openHit = ({ kind, key = 0 }: Hit, words: string) => {
    if (kind === "handout") return openHandout(key);
    if (kind === "scene") setScene(key);
    else if (kind === "note") setSought(words);
    else return open(key);
    setTab(kind === "scene" ? "Scenes" : "Chronicle");
  };
  return (
    <>
      <header class="bar">
        <h1>{title}</h1>
        {hasServer() && (
          <Button
            class="switch quiet"
            label="Campaigns"
            title="Start or open another campaign"
            onTap={() => setDialog("campaigns")}
          >
            ▾
          </Button>
        )}
        <Button class="session" title="Between sessions" onTap={() => setDialog("between")}>
          <span class="tag">Session {session}</span>
        </Button>
        <Tabs names={TABS} tab={tab} onPick={setTab} calling={Boolean(requests?.length)} />
        <Search onOpen={openHit} />
        <UndoRedo />
        <Button label="Invite players" onTap={() => setDialog("invite")}>
          Invite<span class="if-room"> players</span>
        </Button>
      </header>
      <Main>
        {tab === "Table" && <Table onOpen={open} onGo={go} onOpenHandout={openHandout} />}
        {tab === "Cast" && <Cast opened={opened} onOpen={setOpened} onContest={toTable} />}
        {tab === "Scenes" && <Scenes onStarted={toTable} onOpenHandout={openHandout} />}
        {tab === "Handouts" && <Handouts />}
        {tab === "Chronicle" && <Chronicle />}
        {tab === "Learn" && <Learn />}
        {tab === "Settings" && <Settings />}
      </Main>
      {dialog === "campaigns" && <Campaigns onClose={close} />}
      {dialog === "invite" && (
        <Dialog title="Invite players" class="wide" onClose={close}>
          <Invite />
        </Dialog>
      )}
      {dialog === "between" && (
        <Dialog title="Between sessions" class="wide" onClose={close}>
          <BetweenSessions
            onDone={() => {
              close();
              toTable();
            }}
          />
        </Dialog>
      )}
    </>
  );
}

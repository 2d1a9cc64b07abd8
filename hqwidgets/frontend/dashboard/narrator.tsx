import { useState } from "preact/hooks";
import { useView } from "../context";
import { Learn } from "../learn/learn";
import { Button, Dialog } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { UndoRedo } from "../parts/undo";
import { Cast, type Opened } from "./cast";
import { Chronicle } from "./chronicle";
import { Invite } from "./invite";
import { Scenes } from "./scenes";
import { EndSession, Settings } from "./settings";
import { Table } from "./table";
import { Main, Tabs, useTab } from "./tabs";

const TABS = ["Table", "Cast", "Scenes", "Chronicle", "Learn", "Settings"] as const;

export function Narrator() {
  const { title, session, requests } = useView();
  const [tab, setTab] = useTab(TABS);
  const [opened, setOpened] = useDraft<Opened>("opened", null);
  const [dialog, setDialog] = useState<"invite" | "end">();
  const close = () => setDialog(undefined);
  const open = (what: Opened) => {
    setOpened(what);
    setTab("Cast");
  };
  return (
    <>
      <header class="bar">
        <h1>{title}</h1>
        <Button class="session" title="End the session" onTap={() => setDialog("end")}>
          <span class="tag">Session {session}</span>
        </Button>
        <Tabs names={TABS} tab={tab} onPick={setTab} calling={Boolean(requests?.length)} />
        <UndoRedo />
        <Button label="Invite players" onTap={() => setDialog("invite")}>
          Invite<span class="if-room"> players</span>
        </Button>
      </header>
      <Main>
        {tab === "Table" && <Table onOpen={open} />}
        {tab === "Cast" && <Cast opened={opened} onOpen={setOpened} />}
        {tab === "Scenes" && <Scenes onStarted={() => setTab("Table")} />}
        {tab === "Chronicle" && <Chronicle />}
        {tab === "Learn" && <Learn />}
        {tab === "Settings" && <Settings />}
      </Main>
      {dialog === "invite" && (
        <Dialog title="Invite players" onClose={close}>
          <Invite />
        </Dialog>
      )}
      {dialog === "end" && (
        <Dialog title="End the session?" onClose={close}>
          <EndSession onEnded={close} />
        </Dialog>
      )}
    </>
  );
}

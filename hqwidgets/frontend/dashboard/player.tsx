import { useEffect, useState } from "preact/hooks";
import { BoutCard } from "../contest/bout";
import { KindPicker } from "../contest/frame";
import { useLink, useView } from "../context";
import { Builder } from "../importer/builder";
import { Learn } from "../learn/learn";
import { Button, Input, Menu } from "../parts/controls";
import { Download } from "../parts/files";
import { Points } from "../parts/marks";
import { listed } from "../parts/words";
import { CharacterSheet } from "../sheet/sheet";
import type { Sheet } from "../view";
import { Chronicle } from "./chronicle";
import { Requests } from "./requests";
import { Main, Tabs, useTab } from "./tabs";

const TABS = ["Table", "Sheet", "Chronicle", "Learn"] as const;

export function Player() {
  const { sheets, bout, requests, session } = useView();
  const [tab, setTab] = useTab(TABS);
  const [building, setBuilding] = useState(false);
  const sheet = sheets[0] as Sheet;
  const waiting = bout?.contest?.waiting_for ?? [];
  const myTurn = waiting.includes(sheet.name);
  useEffect(() => {
    const typing = document.activeElement?.matches("input, textarea");
    if (myTurn && !typing) document.querySelector(".prompt button")?.scrollIntoView({ block: "nearest" });
  }, [myTurn]);
  const newcomer = !sheet.count && !myTurn;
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
    setTab(name);
  };
  return (
    <div class="player">
      <header class="bar">
        <h1 class="grow">{sheet.name}</h1>
        <Points points={sheet.points} spelt />
        <Tabs names={TABS} tab={tab} onPick={pick} calling={myTurn} />
      </header>
      <Main>
        {(tab === "Table" || tab === "Sheet") && (
          <div class="narrow stack">
            {tab === "Table" && bout && !newcomer && <BoutCard bout={bout} />}
            {tab === "Table" && !bout && <p class="eyebrow">Session {session} · the table is clear</p>}
            <Requests />
            {tab === "Table" && !busy && sheet.count > 0 && <Proposal sheet={sheet} />}
            {(tab === "Sheet" || !busy) && own}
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

function Proposal({ sheet }: { sheet: Sheet }) {
  const [link, { heroes, rules }] = [useLink(), useView()];
  const [draft, setDraft] = useState<{ kind: string; goal: string; ability: string; against: string }>();
  if (!draft) {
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
    (await link.do("propose_contest", { who: sheet.name, ...draft })) && setDraft(undefined);
  return (
    <section class="card stack">
      <h2>Propose a contest</h2>
      <Input label="What do you want?" value={draft.goal} onType={set("goal")} />
      <Menu
        label="With which ability?"
        value={draft.ability}
        onPick={set("ability")}
        options={[["", "Choose later"], ...sheet.abilities.map(({ label }) => [label, label] as const)]}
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
        <Button onTap={() => setDraft(undefined)}>Cancel</Button>
      </div>
    </section>
  );
}

/** Every notebook widget. A page loads this once, through loader.ts, however many widgets it has. */
import type { ComponentType } from "preact";
import { TablesBoard } from "../contest/bout";
import { useIsNarrator, useLink, useTrait, useView } from "../context";
import { Party } from "../dashboard/party";
import { Asking } from "../dashboard/proposal";
import { Requests } from "../dashboard/requests";
import { Scenes } from "../dashboard/scenes";
import { SeatsPage } from "../dashboard/seat";
import { Explorer } from "../explorer/explorer";
import { Builder } from "../importer/builder";
import { ImporterPiece } from "../importer/piece";
import { Learn } from "../learn/learn";
import { LoneUndo } from "../parts/undo";
import { CharacterSheet } from "../sheet/sheet";
import { LoneChronicle } from "../story/chronicle";
import { Handouts } from "../story/handouts";
import { LoneScene } from "../story/scene";
import { type Model, showWidget } from "../widget";
import type { HeroView } from "../wire";

function Sheet() {
  const [
    link,
    narrator,
    {
      sheets: [sheet],
      requests,
    },
  ] = [useLink(), useIsNarrator(), useView()];
  const [name] = useTrait<string | null>("name");
  if (!sheet) return <p class="card">{name ? "This character is not at the table." : "Nobody is chosen."}</p>;
  if (!narrator && !sheet.read_only && !sheet.count && !requests?.some((each) => each.abilities))
    return <Builder onAdded={() => {}} />;
  return (
    <CharacterSheet
      key={narrator ? sheet.key : sheet.read_only && sheet.name}
      sheet={sheet}
      onContest={() => link.say(narrator ? "The contest is on the board." : "The Narrator has been asked.")}
    >
      <LoneUndo />
    </CharacterSheet>
  );
}

function LoneParty() {
  const [{ role }, [chosen, choose]] = [useView().seat, useTrait<number | string>("_chosen")];
  const idOf = (hero: HeroView) => (role === "narrator" ? hero.key : hero.name);
  return (
    <div class="cards">
      <Party
        isChosen={(hero) => idOf(hero) === chosen}
        onOpen={role === "screen" ? undefined : (hero) => choose(idOf(hero))}
      />
    </div>
  );
}

const padded = (Content: ComponentType) => () => (
  <div class="main stack lone">
    <Content />
  </div>
);

const PIECES: Record<string, ComponentType> = {
  dashboard: SeatsPage,
  explorer: Explorer,
  board: padded(() => (
    <>
      <Requests />
      <TablesBoard lone />
      <Asking />
    </>
  )),
  sheet: padded(Sheet),
  importer: padded(ImporterPiece),
  lesson: padded(() => <Learn />),
  party: padded(LoneParty),
  chronicle: padded(LoneChronicle),
  handouts: padded(() => (
    <>
      <Handouts />
      <LoneUndo />
    </>
  )),
  scene: padded(LoneScene),
  scenes: padded(() => (useIsNarrator() ? <Scenes /> : null)),
};

export const show = (model: Model, element: HTMLElement) =>
  showWidget(model, element, PIECES[model.get("_shows")] as ComponentType);

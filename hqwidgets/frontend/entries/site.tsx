/** The published site. Its address says what is open: `?learn`, `?table`, `?table=ID` or `?screen=ID`. */
import type { ComponentType } from "preact";
import { SeatsPage } from "../dashboard/seat";
import { Refusal } from "../hosting/routes";
import { Learn } from "../learn/learn";
import { Channel } from "../link";
import { Button } from "../parts/controls";
import { mount, unmount } from "../root";
import { connect, connectScreen, engine, start, startEngine } from "../site/carrier";
import { Campaigns, Choices, CLUB, Loading } from "../site/doors";
import { Keeping } from "../site/keeping";
import { read, shelf, write } from "../site/shelf";

const root = document.getElementById("root") as HTMLElement;
let [shown, stop]: [Channel?, AbortController?] = [];
let address: string | undefined;

function show(Content: ComponentType, seated?: Channel) {
  if (shown) unmount(root, shown);
  shown = seated ?? Object.assign(new Channel(() => {}, ""), { view: {} });
  const Door = () => (
    <main class="main narrow stack roomy door">
      <Content />
    </main>
  );
  mount(root, shown, seated ? Content : Door, true);
  document.body.toggleAttribute("data-seated", Boolean(seated));
}

function go(search: string) {
  history.pushState(null, "", search || location.pathname);
  route();
}

const Course = () => (
  <main class="main">
    <h1 class="sr">Learn the rules</h1>
    <Learn />
  </main>
);

/** It starts from the one record that all of a host's sites shared before, if there is that. */
async function foundClub() {
  const db = await shelf();
  if (await db.get("campaigns", CLUB)) return;
  const shared = await read(db, "club");
  if (shared) await write(db, { ...shared, shelved: { ...shared.shelved, id: CLUB } });
  else await engine("make", CLUB, "club", "club");
}

async function takeSeat(id: string, mine: AbortController) {
  show(() => <Loading always />);
  if (id === CLUB) await foundClub();
  const channel = await connect(id, id === CLUB ? "screen" : "narrator", mine);
  const Table = () => (
    <>
      <SeatsPage />
      <Keeping id={id} onLeave={() => go("?table")} />
    </>
  );
  if (!mine.signal.aborted) show(id === CLUB ? Course : Table, channel);
  // A first visit fetched this before the service worker was there to keep it.
  if (id !== CLUB)
    offline()?.then(() =>
      fetch(start.packs.rest?.[0] ?? "")
        .then((pack) => pack.blob())
        .catch(() => {}),
    );
}

/** Once the site is kept for a visit with no network. That needs HTTPS, or this very computer. */
function offline() {
  const { serviceWorker } = navigator;
  const inCharge = () =>
    new Promise((done) =>
      serviceWorker.controller ? done(true) : serviceWorker.addEventListener("controllerchange", done),
    );
  return serviceWorker?.register("offline.js").then(inCharge, () => {});
}

function route() {
  if (address === location.search) return;
  address = location.search;
  stop?.abort();
  stop = new AbortController();
  const asked = new URLSearchParams(address);
  const [screen, id] = [asked.get("screen"), asked.has("learn") ? CLUB : asked.get("table")];
  if (screen) return show(SeatsPage, connectScreen(screen));
  startEngine().then(offline, () => {});
  if (!id) return show(() => (id === "" ? <Campaigns go={go} /> : <Choices go={go} />));
  takeSeat(id, stop).catch((error: Error) =>
    show(() => (
      <>
        <Refusal words={error.message} />
        <Button onTap={() => go("")}>Back to the start</Button>
      </>
    )),
  );
}

document.getElementById("unstarted")?.remove();
addEventListener("popstate", route);
route();

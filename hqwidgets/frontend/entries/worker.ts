/** The site's engine. No step is shown as done until it is in the browser's storage. */
import type { Reply } from "../link";
import { type Start, startPython } from "../site/python";
import { read, type Saved, type Shelved, shelf, write } from "../site/shelf";

export type Role = "narrator" | "screen";
export type What = "club" | "sample" | "blank" | "file";
type Standing = Pick<Shelved, "step" | "title" | "session"> & { views: Partial<Record<Role, string>> };
export type News = { progress?: number; views?: Standing["views"]; shelved?: Shelved; gone?: string };

const FULL =
  "This browser’s storage is full or failing, so nothing was changed. Download a copy, and make room.";
const GONE =
  "This campaign is not in this browser’s storage. Download a copy if it is open, or open it again from its file.";

const tell = (news: News) => postMessage(news);
const otherTabs = new BroadcastChannel("hqwidgets saved");
const pathOf = ({ id, name }: Pick<Shelved, "id" | "name">) => `/campaigns/${id}/${name}.hq`;
let python: Awaited<ReturnType<typeof startPython>>;
let db: Awaited<ReturnType<typeof shelf>>;
let saved: Saved | undefined;
let last: Saved | undefined; // outlasts the browser's storage, for as long as the tab is open

function put(path: string, bytes: Uint8Array) {
  python.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  python.files.writeFile(path, bytes);
}

/** Has the engine play on from just what is saved. */
async function takeUp(found: Saved | undefined) {
  await python.call("close");
  [saved, last] = [found, found ?? saved ?? last];
  if (!found) throw new Error(GONE);
  put(pathOf(found.shelved), found.bytes);
  return python.call<string>("open", pathOf(found.shelved));
}

/** Saves any new step, and only then shows it. Gives false if another tab got there first. */
async function settle(place: Pick<Shelved, "id" | "name">) {
  const { views, ...standing } = await python.call<Standing>("news");
  if (standing.step !== saved?.shelved.step) {
    const bytes = python.files.readFile(pathOf(place));
    const next = { bytes, shelved: { ...place, ...standing, size: bytes.length, at: Date.now() } };
    const written = await write(db, next, saved).catch(async () => {
      if (saved) await takeUp(saved);
      throw new Error(FULL);
    });
    if (!written) return false;
    saved = last = next;
    otherTabs.postMessage(place.id);
  }
  tell({ views, shelved: saved?.shelved });
  return true;
}

const calls = {
  async start(start: Start) {
    [python, db] = await Promise.all([startPython(start, (progress) => tell({ progress })), shelf()]);
  },

  async make(id: string, name: string, what: What, file?: File) {
    if (what !== "club") await python.load("rest");
    await python.call("close");
    saved = undefined;
    const given = `/campaigns/${id}/given/${file?.name}`;
    put(given, new Uint8Array((await file?.arrayBuffer()) ?? []));
    await python.call("make", pathOf({ id, name }), what, given).finally(() => python.files.unlink(given));
    await python.call("open", pathOf({ id, name }));
    await settle({ id, name });
    return (saved as Saved | undefined)?.shelved;
  },

  /** Gives what the device files its drafts under. */
  async open(id: string, role: Role) {
    if (role === "narrator") await python.load("rest");
    const home = await takeUp(await read(db, id));
    await calls.seat(role);
    return home;
  },

  async seat(role: Role) {
    await python.call("seat", role);
    if (saved && !(await settle(saved.shelved))) await calls.catchUp();
  },

  async receive(role: Role, message: object): Promise<Reply> {
    if (!saved) throw new Error(GONE);
    const { shelved } = saved;
    const reply = await python.call<Reply>("receive", role, message);
    if (await settle(shelved)) return reply;
    await takeUp(await read(db, shelved.id));
    return calls.receive(role, message);
  },

  /** The campaign as this tab last had it. */
  async copy(id: string) {
    return last?.shelved.id === id ? last : undefined;
  },

  async catchUp() {
    if (!saved) return;
    await takeUp(await read(db, saved.shelved.id));
    await settle(saved.shelved);
  },
};
export type Calls = typeof calls;

let turn: Promise<unknown> = Promise.resolve();
function inTurn(work: () => Promise<unknown>, answer: (outcome: object) => void) {
  turn = turn.then(work).then(
    (result) => answer({ result }),
    (error: Error) => answer({ error: error.message }),
  );
}

globalThis.onmessage = ({ data: { call, name, given } }) =>
  inTurn(
    () => Reflect.apply(calls[name as keyof Calls], null, given),
    (outcome) => postMessage({ call, ...outcome }),
  );
otherTabs.onmessage = ({ data }) =>
  data === saved?.shelved.id &&
  inTurn(calls.catchUp, ({ error }: { error?: string }) => tell({ gone: error }));

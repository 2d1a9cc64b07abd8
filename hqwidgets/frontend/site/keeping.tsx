/** Browsers do clear their storage, so this keeps a real file up to date, or says how much is in none. */
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../parts/controls";
import { saveFile } from "../parts/files";
import { plural } from "../parts/words";
import { engine, hear } from "./carrier";
import { type Filed, read, type Shelved, shelf } from "./shelf";

type Handle = FileSystemFileHandle & { requestPermission(options: object): Promise<string> };
const picker = (window as { showSaveFilePicker?(options: object): Promise<Handle> }).showSaveFilePicker;
const TYPES = [{ description: "An hqwidgets campaign", accept: { "application/x-hqwidgets": [".hq"] } }];
const PAUSE_MS = 500;
const CHANGED = "Its file has been changed elsewhere, so it is no longer written to.";

/** Writes the campaign to its file, unless something else has written there since. Gives any trouble. */
async function keepUp(id: string) {
  const db = await shelf();
  const [saved, filed] = [await read(db, id), await db.get("filed", id)];
  if (!saved || !filed?.handle || filed.step === saved.shelved.step) return "";
  const { handle } = filed;
  try {
    if ((await handle.getFile()).lastModified !== filed.modified) return CHANGED;
    const file = await handle.createWritable(); // which replaces the old one only once it is whole
    await file.write(saved.bytes);
    await file.close();
    await db.put(
      "filed",
      { handle, step: saved.shelved.step, modified: (await handle.getFile()).lastModified },
      id,
    );
    return "";
  } catch {
    return `${handle.name} cannot be written to.`;
  }
}

/** A page cannot tell whether a download arrived, so it claims only to have started one. */
function standing({ handle, downloaded, step }: Filed, unfiled: number, live: boolean) {
  if (live) return unfiled ? `Writing to ${handle?.name}…` : `All of it is in ${handle?.name}.`;
  if (unfiled && step <= 0) return "It is in no file, and browsers can forget.";
  if (unfiled) return `${plural(unfiled, "step")} of play ${unfiled === 1 ? "is" : "are"} in no file.`;
  return downloaded
    ? "Check that the copy is in your downloads."
    : "It is as the file that you opened has it.";
}

export function Keeping({ id, onLeave }: { id: string; onLeave(): void }) {
  const [shelved, setShelved] = useState<Shelved>();
  const [filed, setFiled] = useState<Filed>();
  const [trouble, setTrouble] = useState("");
  const look = async () => {
    const db = await shelf();
    setFiled((await db.get("filed", id)) ?? { step: 0 });
    setShelved(await db.get("campaigns", id));
  };
  const write = () =>
    navigator.locks
      .request(`hqwidgets file ${id}`, () => keepUp(id))
      .then(setTrouble)
      .then(look);
  const download = async () => {
    const saved = await engine("copy", id);
    if (!saved) return;
    saveFile(`${saved.shelved.title}.hq`, saved.bytes);
    const copied = { step: saved.shelved.step, downloaded: true };
    setTrouble("");
    setFiled(copied);
    await (await shelf()).put("filed", copied, id);
  };
  const pick = async () => {
    const handle = await picker?.({ suggestedName: `${shelved?.name}.hq`, types: TYPES }).catch(() => null);
    if (!handle) return;
    await (await shelf()).put(
      "filed",
      { handle, step: -1, modified: (await handle.getFile()).lastModified },
      id,
    );
    write();
  };
  const allow = () =>
    (filed?.handle as Handle | undefined)?.requestPermission({ mode: "readwrite" }).then(write);

  useEffect(() => {
    const stop = new AbortController();
    hear((news) => news.shelved && setShelved(news.shelved), stop);
    navigator.storage?.persist?.();
    look();
    return () => {
      stop.abort();
      write();
    };
  }, []);
  const live = filed?.handle && !trouble;
  useEffect(() => {
    if (!live || filed.step === shelved?.step) return;
    const [timer, stop] = [setTimeout(write, PAUSE_MS), new AbortController()];
    const linger = (event: Event) => {
      write();
      event.preventDefault(); // the browser asks before it leaves, which gives the file its moment
    };
    addEventListener("beforeunload", linger, stop);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [shelved?.step, filed?.step, Boolean(live)]);
  const session = useRef(shelved?.session);
  useEffect(() => {
    if (shelved && shelved.session > (session.current ?? Infinity) && !live && !document.hidden) download();
    session.current = shelved?.session;
  }, [shelved?.session]);

  const unfiled = Math.max(0, (shelved?.step ?? 0) - (filed?.step ?? 0));
  return (
    <section class={`keeping row ${unfiled && !live ? "unfiled" : ""}`} aria-label="Where it is saved">
      <Button class="quiet" label="Campaigns" onTap={onLeave}>
        ‹ <span class="if-roomy">Campaigns</span>
      </Button>
      <p class="grow small">
        {trouble} {filed && shelved && standing(filed, unfiled, Boolean(live))}
      </p>
      {trouble && trouble !== CHANGED && <Button onTap={allow}>Allow it again</Button>}
      {!live && picker && (
        <Button class="if-roomy" onTap={pick}>
          Keep a file up to date
        </Button>
      )}
      {!live && <Button onTap={download}>Download a copy</Button>}
    </section>
  );
}

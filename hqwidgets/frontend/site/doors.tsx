/** What the site shows before a seat is taken: its two choices, and the campaigns in this browser. */
import { useEffect, useState } from "preact/hooks";
import type { What } from "../entries/worker";
import { Refusal } from "../hosting/routes";
import { newId } from "../link";
import { Button, Dialog, Input } from "../parts/controls";
import { FilePicker } from "../parts/files";
import { engine, hear, startEngine } from "./carrier";
import { remove, type Shelved, shelf } from "./shelf";

/** The campaign that holds this device's learner. Sites on one host share their storage, so each has its own. */
export const CLUB = `club ${encodeURIComponent(new URL(".", location.href).pathname)}`;
export type Go = (search: string) => void;

export function Loading({ always }: { always?: boolean }) {
  const [[share, setShare], [ready, setReady], [error, setError]] = [
    useState(0),
    useState(false),
    useState(""),
  ];
  useEffect(() => {
    const stop = new AbortController();
    hear(({ progress }) => progress && setShare(progress), stop);
    startEngine().then(
      () => setReady(true),
      (failure: Error) => setError(failure.message),
    );
    return () => stop.abort();
  }, []);
  if (error) return <Refusal words={error} />;
  if (ready && !always) return null;
  return (
    <label class="stack muted">
      {ready ? "Laying the table…" : share < 1 ? "Fetching the rules…" : "Starting…"}
      <progress value={ready || share >= 1 ? undefined : share} />
    </label>
  );
}

export function Choices({ go }: { go: Go }) {
  return (
    <>
      <h1 class="proclaimed">HeroQuest at the table</h1>
      <p>
        A game of telling a story together, in which a quick contest settles whatever could go either way.
      </p>
      <Button class="card summary" onTap={() => go("?learn")}>
        <span class="name">Learn</span> The rules in about ten minutes, by playing them. A phone is enough.
      </Button>
      <Button class="card summary" onTap={() => go("?table")}>
        <span class="name">Run a table</span> For a Narrator, on one laptop, with a second window as the
        shared screen.
      </Button>
      <Loading />
      <p class="muted small">
        Nothing that you do here leaves this device. <a href="LICENSES.txt">Licences</a>
      </p>
    </>
  );
}

export function Campaigns({ go }: { go: Go }) {
  const [campaigns, setCampaigns] = useState<Shelved[]>([]);
  const [removing, setRemoving] = useState<Shelved>();
  const [[title, setTitle], [error, setError], [busy, setBusy]] = [
    useState(""),
    useState(""),
    useState(false),
  ];
  const look = async () => {
    const all = await (await shelf()).getAll("campaigns");
    setCampaigns(all.filter(({ id }) => !/^club( |$)/.test(id)).sort((a, b) => b.at - a.at));
    setRemoving(undefined);
  };
  useEffect(() => void look(), []);
  const make = async (what: What, name: string, file?: File) => {
    const id = newId();
    setBusy(true);
    try {
      const made = await engine("make", id, name.replace(/[^\p{L}\p{N}' ]+/gu, "-").slice(0, 60), what, file);
      if (file && /\.(hq|json)$/i.test(file.name))
        await (await shelf()).put("filed", { step: made?.step ?? 0 }, id);
      if (what === "blank") {
        await engine("seat", "narrator");
        await engine("receive", "narrator", { id, do: "set_title", args: { title: name } });
      }
      go(`?table=${id}`);
    } catch (failure) {
      setError((failure as Error).message);
      setBusy(false);
    }
  };
  if (busy) return <Loading always />;
  return (
    <>
      <h1 class="proclaimed">Run a table</h1>
      <Refusal words={error} />
      {campaigns.map((each) => (
        <div key={each.id} class="row nowrap">
          <Button class="card summary grow" onTap={() => go(`?table=${each.id}`)}>
            <span class="name">{each.title}</span>
            <span class="muted">
              Session {each.session}, last played {new Date(each.at).toLocaleString()}
            </span>
          </Button>
          <Button class="quiet danger" label={`Remove ${each.title}`} onTap={() => setRemoving(each)}>
            Remove
          </Button>
        </div>
      ))}
      <div class="row">
        <Button class={campaigns.length ? "" : "primary"} onTap={() => make("sample", "salt-road")}>
          Play the sample
        </Button>
        <FilePicker onPick={(file) => file && make("file", file.name.replace(/\.\w+$/, ""), file)}>
          Open a campaign or an adventure
        </FilePicker>
      </div>
      <div class="row end">
        <Input class="grow" label="A new campaign’s title" value={title} onType={setTitle} />
        <Button disabled={!title.trim()} onTap={() => make("blank", title.trim())}>
          Start it
        </Button>
      </div>
      <Loading />
      {removing && (
        <Dialog title={`Remove ${removing.title} from this browser?`} onClose={() => setRemoving(undefined)}>
          <p>Any play that is in no file is lost for good.</p>
          <Button class="danger" onTap={async () => remove(await shelf(), removing.id).then(look)}>
            Remove it
          </Button>
        </Dialog>
      )}
    </>
  );
}

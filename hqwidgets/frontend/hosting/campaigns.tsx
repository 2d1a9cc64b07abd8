import { useRef, useState } from "preact/hooks";
import { Button, Choice, Dialog, Input } from "../parts/controls";
import { FilePicker } from "../parts/files";
import { listed, PRESETS } from "../parts/words";
import type { CampaignsView, Shelved } from "../wire";
import { Refusal, takeSeat, useRoute } from "./routes";

const NAMED_HEROES = 4;

function summary({ session, heroes }: Shelved) {
  const others = heroes.length - NAMED_HEROES;
  const names = others > 1 ? [...heroes.slice(0, NAMED_HEROES), `${others} others`] : heroes;
  return `Session ${session}, with ${listed(names) || "no heroes yet"}`;
}

function Listed({ campaign, open, onOpen }: { campaign: Shelved; open: boolean; onOpen(): unknown }) {
  const { title, sample, trouble, path } = campaign;
  return (
    <li class="card row spread nowrap">
      <div class="grow">
        <h4 class="name">
          {title} {sample && <span class="tag">sample</span>}
        </h4>
        <p class={trouble ? "warning" : ""}>{trouble || summary(campaign)}</p>
        <p class="muted small">{path}</p>
      </div>
      {open && <span class="tag good">open now</span>}
      {!open && !trouble && (
        <Button label={`Open ${title}`} onTap={onOpen}>
          Open
        </Button>
      )}
    </li>
  );
}

function useCampaigns() {
  const { view, error, post, setRefusal } = useRoute<CampaignsView>("campaigns");
  const changing = useRef(false);
  const changeTo = async (which: Record<string, string> | File) => {
    const most = view?.largest_export ?? 0;
    if (which instanceof File && which.size > most)
      return setRefusal(`${which.name} is past the limit of ${most / 1e6} MB for a campaign’s export.`);
    if (changing.current) return;
    changing.current = true;
    const seat = await post<{ key: string }>(which instanceof File ? "restore" : "campaigns", which);
    if (seat) takeSeat(seat.key);
    else changing.current = false;
  };
  return { view, error, changeTo };
}

function Shelf() {
  const { view, error, changeTo } = useCampaigns();
  const [title, setTitle] = useState("");
  const [rules, setRules] = useState("lite");
  const start = () => changeTo({ title, rules });

  if (!view) return <Refusal words={error} />;
  return (
    <div class="campaigns stack roomy">
      <section class="card stack">
        <h3 class="name">Start your own</h3>
        <Input
          label="Title of the campaign"
          value={title}
          onType={setTitle}
          onDone={(enter) => enter && start()}
        />
        <Choice
          label="Rules, which you can change later"
          value={rules}
          options={Object.entries(PRESETS)}
          onPick={setRules}
        />
        <div class="row">
          <Button class="primary" onTap={start}>
            Start the campaign
          </Button>
        </div>
      </section>
      <Refusal words={error} />
      <section class="stack">
        <h3 class="eyebrow">Go on with one</h3>
        <ul class="stack">
          {view.campaigns.map((each) => (
            <Listed
              key={each.id}
              campaign={each}
              open={each.id === view.open}
              onOpen={() => changeTo({ id: each.id })}
            />
          ))}
        </ul>
        <div class="row">
          <FilePicker accept=".json" onPick={changeTo}>
            Restore an export as a new campaign…
          </FilePicker>
        </div>
      </section>
      <p class="muted small">
        Every step is saved as you make it. Each campaign has its own links for the players and the screen. To
        list a campaign from another computer, put its .hq file in <code>{view.folder}</code>.
      </p>
    </div>
  );
}

/** Starting a campaign, or reopening one, in place of the one that is being served. */
export const Campaigns = ({ onClose }: { onClose(): void }) => (
  <Dialog title="Campaigns" onClose={onClose}>
    <Shelf />
  </Dialog>
);

/** The way from the sample to a campaign of one's own, with the last that was played a tap away. */
export function SampleNotice() {
  const { view, error, changeTo } = useCampaigns();
  const [open, setOpen] = useState(false);
  if (!view) return null;
  const last = view.campaigns.find((each) => !each.sample && !each.trouble);
  return (
    <div class="sample news row">
      <p class="grow">This is the sample.</p>
      {last && (
        <Button class="primary" onTap={() => changeTo({ id: last.id })}>
          Go on with {last.title}
        </Button>
      )}
      <Button onTap={() => setOpen(true)}>{last ? "Another campaign…" : "Start your own campaign…"}</Button>
      <Refusal words={error} />
      {open && <Campaigns onClose={() => setOpen(false)} />}
    </div>
  );
}

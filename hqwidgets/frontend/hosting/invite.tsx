import { useState } from "preact/hooks";
import { useAnswer, useLink, useView } from "../context";
import { Button, Dialog, More } from "../parts/controls";

import { hasServer, isSite } from "../served";
import type { Invitation, InvitationsView } from "../wire";
import { Phones } from "./phones";
import { Refusal, route, takeSeat, useRoute } from "./routes";

function Card({ seat, scannable, onReplace }: { seat: Invitation; scannable: boolean; onReplace(): void }) {
  const { label, here, key, url } = seat;
  return (
    <section class="card stack" aria-label={`Invitation for ${label}`}>
      <div class="row spread nowrap">
        <h3 class="name">{label}</h3>
        <span class={`tag ${here ? "good" : ""}`}>{here ? "connected" : "away"}</span>
      </div>
      {/* `at` is there so that a new address fetches a new picture. */}
      {scannable && (
        <img class="qr" src={route("qr", { of: key, at: new URL(url).host })} alt={`QR code for ${label}`} />
      )}
      <a class="small address" href={url} target="_blank" rel="noreferrer">
        {url}
      </a>
      <Button class="quiet" label={`Replace the link for ${label}`} onTap={onReplace}>
        Replace the link
      </Button>
    </section>
  );
}

function Invitations() {
  const link = useLink();
  const { view, error, look, post } = useRoute<InvitationsView>("invitations", { live: true });
  const [replacing, setReplacing] = useState<Invitation>();
  const replace = async ({ seat }: Invitation) => {
    setReplacing(undefined);
    const own = (await post<InvitationsView>("invitations", { seat }))?.seats[0];
    if (own?.seat === seat) takeSeat(own.key);
    else look();
  };
  const seatNewPlayer = () =>
    link
      .do("add", { members: [{ character: { name: "New hero" }, unnamed: true }], if_present: "keep_both" })
      .then(look);

  if (!view) return <Refusal words={error} />;
  const [narrator, ...seats] = view.seats;
  return (
    <div class="stack roomy">
      <Phones
        view={view}
        onLan={(on) => post("lan", { on: `${on}` }).then(look)}
        onAddress={(address) => post("invitations", { address }).then(look)}
      />
      {replacing && (
        <Dialog title={`Replace the link for ${replacing.label}?`} onClose={() => setReplacing(undefined)}>
          <p>The old link stops working at once, on every device that has it.</p>
          <Button class="danger" onTap={() => replace(replacing)}>
            Yes, replace it
          </Button>
        </Dialog>
      )}
      <Refusal words={error} />
      <div class="invitations">
        {seats.map((each) => (
          <Card
            key={each.seat}
            seat={each}
            scannable={view.proxied || view.addresses.length > 0}
            onReplace={() => setReplacing(each)}
          />
        ))}
      </div>
      <div class="row">
        <Button onTap={seatNewPlayer}>Seat a new player, to make their own hero</Button>
      </div>
      <More summary="If your own link has leaked">
        <div class="row">
          <Button onTap={() => setReplacing(narrator)}>Replace the Narrator’s link</Button>
        </div>
      </More>
    </div>
  );
}

export const Invite = () =>
  hasServer() ? (
    <Invitations />
  ) : isSite() ? (
    <div class="stack">
      <a class="button" href={location.search.replace("table", "screen")} target="hqwidgets screen">
        Open the shared screen
      </a>
      <p>It is a second window, to drag to a television or a projector. It is sent none of your secrets.</p>
      <p class="news">
        Phones cannot join a table that runs in a browser. For that, download a copy of the campaign, install
        hqwidgets on this computer, and run <code>hqwidgets serve --lan</code> with that file after it.
      </p>
    </div>
  ) : (
    <FromANotebook />
  );

function FromANotebook() {
  const { value: links } = useAnswer("voila_links", {}, useView().heroes);
  return (
    <div class="stack">
      {links?.map(([seat, address]) => (
        <p key={seat}>
          <b>{seat}</b>{" "}
          <a class="small address" href={address} target="_blank" rel="noreferrer">
            {address}
          </a>
        </p>
      ))}
      <p class="news">
        To let phones and a shared screen join over your Wi-Fi, run <code>hqwidgets serve --lan</code> with
        this campaign’s file after it. This notebook stays live beside them.
      </p>
    </div>
  );
}

import { useEffect, useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Dialog, Menu, More } from "../parts/controls";
import { NEW_HERO } from "../parts/words";
import { hasServer, seatKey } from "../served";
import type { Invitation, InvitationsView } from "../wire";

type Invitations = InvitationsView & { error?: string };

const POLL_MS = 1_500;
const route = (path: string, more = {}) => `${path}?${new URLSearchParams({ key: seatKey(), ...more })}`;

function TurnOnLan() {
  return (
    <p class="news">
      To let phones and a shared screen join over your Wi-Fi,{" "}
      {hasServer() && "stop hqwidgets with Ctrl-C and "}
      run <code>hqwidgets serve --lan</code>, with the campaign’s file after it unless it is the sample.
    </p>
  );
}

export function Invite() {
  const link = useLink();
  const [found, setFound] = useState<Invitations>();
  const [error, setError] = useState("");
  const [replacing, setReplacing] = useState<Invitation>();
  const request = (url: string, method = "GET"): Promise<Invitations | undefined> =>
    fetch(url, { method })
      .then((response) => response.json())
      .catch(() => undefined);
  const look = async () => {
    const answer = await request(route("invitations"));
    if (answer) setFound(answer);
  };
  useEffect(() => {
    if (!hasServer()) return;
    look();
    const timer = setInterval(look, POLL_MS);
    return () => clearInterval(timer);
  }, []);

  const replace = async ({ seat }: Invitation) => {
    setReplacing(undefined);
    const answer = await request(route("invitations", { seat }), "POST");
    setError(answer ? (answer.error ?? "") : "The table could not be reached, so the link is unchanged.");
    if (!answer?.seats) return;
    if (seat === "narrator") location.search = `?key=${answer.seats[0]?.key}`;
    setFound(answer);
  };
  const seatNewPlayer = async () =>
    (await link.do("add", { members: [{ character: { name: NEW_HERO } }], if_present: "keep_both" })) &&
    look();

  if (!hasServer()) return <TurnOnLan />;
  if (!found) return null;
  const [narrator, ...seats] = found.seats;
  return (
    <div class="stack roomy">
      {found.lan ? (
        <p class="muted">
          Each player scans their own code. A link keeps working from one evening to the next.
        </p>
      ) : (
        <TurnOnLan />
      )}
      {found.addresses.length > 1 && (
        <Menu
          label="This laptop’s address. If phones cannot connect, try another"
          value={found.addresses[0]}
          options={found.addresses.map((each) => [each, each])}
          onPick={async (address) =>
            setFound((await request(route("invitations", { address }), "POST")) ?? found)
          }
        />
      )}
      {replacing && (
        <Dialog title={`Replace the link for ${replacing.label}?`} onClose={() => setReplacing(undefined)}>
          <p>The old link stops working at once, on every device that has it.</p>
          <Button class="danger" onTap={() => replace(replacing)}>
            Yes, replace it
          </Button>
        </Dialog>
      )}
      {error && (
        <p class="warning" role="alert">
          {error}
        </p>
      )}
      <div class="invitations">
        {seats.map((each) => (
          <section key={each.seat} class="card stack" aria-label={`Invitation for ${each.label}`}>
            <div class="row spread nowrap">
              <h3 class="name">{each.label}</h3>
              <span class={`tag ${each.here ? "good" : ""}`}>{each.here ? "connected" : "away"}</span>
            </div>
            {found.lan && (
              <img
                class="qr"
                src={route("qr", { of: each.key, at: found.addresses[0] })}
                alt={`QR code for ${each.label}`}
              />
            )}
            <a class="small address" href={each.url} target="_blank" rel="noreferrer">
              {each.url}
            </a>
            <Button
              class="quiet"
              label={`Replace the link for ${each.label}`}
              onTap={() => setReplacing(each)}
            >
              Replace the link
            </Button>
          </section>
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

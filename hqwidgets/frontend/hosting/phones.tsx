import { Button, Menu, More } from "../parts/controls";
import type { InvitationsView } from "../wire";

interface Props {
  view: InvitationsView;
  onLan(on: boolean): unknown;
  onAddress(address: string): unknown;
}

function Checks({ view, onAddress }: Props) {
  const { addresses, reached } = view;
  return (
    <More summary="If a phone cannot connect">
      <p>
        {reached
          ? "Another device has got through, so this computer is open. Look at the phone first."
          : "No other device has got through yet."}
      </p>
      <ol class="checks">
        <li>
          <b>The same Wi-Fi.</b> The phone must be on this computer’s network, and not on mobile data.
        </li>
        <li>
          <b>The firewall.</b> If this computer asks whether Python may accept connections, allow it. On
          Windows, make the Wi-Fi a private network.
        </li>
        <li>
          <b>No VPN,</b> on the phone or on this computer.
        </li>
        <li>
          <b>Not a guest network.</b> Those of cafés, hotels and offices often keep devices apart. Put
          everyone on one phone’s hotspot instead: it needs no internet.
        </li>
        <li>
          <b>The phone’s browser.</b> If it warns that the page is not secure, go on: the link starts with
          http, not https. On an iPhone, allow it to find devices on the local network.
        </li>
        <li>
          <b>A fresh code.</b> This computer’s address can change from one evening to the next, so scan again.
        </li>
      </ol>
      {addresses.length > 1 && (
        <Menu
          label="This computer has several addresses. Try another"
          value={addresses[0]}
          options={addresses.map((each) => [each, each])}
          onPick={onAddress}
        />
      )}
    </More>
  );
}

/** Whether other devices may join, and what to check when one cannot. */
export function Phones(props: Props) {
  const { view, onLan } = props;
  if (!view.lan)
    return (
      <div class="news row spread">
        <p class="grow wide">
          <b>Only this computer can open these links.</b>{" "}
          {view.host
            ? "Let phones and a shared screen join over your Wi-Fi, if you trust it: the traffic is not encrypted."
            : "Phones can be let in from the Narrator’s link on the computer that runs hqwidgets."}
        </p>
        {view.host && (
          <Button class="primary" onTap={() => onLan(true)}>
            Let phones join
          </Button>
        )}
      </div>
    );
  return (
    <div>
      <div class="row spread">
        {view.proxied || view.addresses.length ? (
          <p class="muted grow wide">Each player scans their own code with their phone’s camera.</p>
        ) : (
          <p class="warning grow wide">
            This computer is on no network. Join a Wi-Fi or a phone’s hotspot, and the codes will appear.
          </p>
        )}
        {view.host && (
          <Button class="quiet" onTap={() => onLan(false)}>
            Stop letting phones join
          </Button>
        )}
      </div>
      {!view.proxied && <Checks {...props} />}
    </div>
  );
}

import { route, useRoute } from "../hosting/routes";
import type { InvitationsView } from "../wire";
import { Club } from "./club";

/** The page behind the organiser's link of `hqwidgets learn`. */
export function Organiser() {
  const { view } = useRoute<InvitationsView>("invitations");
  const learners = view?.seats.find(({ seat }) => seat === "screen");
  return (
    <div class="learn stack roomy">
      <Club always />
      {view && learners && (
        <section class="card stack" aria-label="The learners’ link">
          <h2>The learners’ link</h2>
          {view.lan && (
            <img width={200} height={200} alt="Its QR code" src={route("qr", { of: learners.key })} />
          )}
          <a href={learners.url}>{learners.url}</a>
          <p class="muted">
            {!view.lan && "It works only on this computer. For phones, run “hqwidgets learn --lan”. "}
            When they are ready, “hqwidgets serve” opens a first game for six, with coaching on.
          </p>
        </section>
      )}
    </div>
  );
}

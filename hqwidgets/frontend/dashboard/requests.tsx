import { useIsNarrator, useLink, useView } from "../context";
import { Button } from "../parts/controls";
import type { AbilityView } from "../wire";

const written = ({ label, rating, is_keyword, flaw }: AbilityView) =>
  [label, rating?.written, is_keyword && "(keyword)", flaw && "(flaw)"].filter(Boolean).join(" ");

export function Requests() {
  const [link, narrator, { requests = [] }] = [useLink(), useIsNarrator(), useView()];
  return (
    <div class="requests stack" aria-live="polite">
      {requests.map(({ key, text, yes, description, abilities, warnings }) => (
        <div key={key} class="card request stack">
          <p>
            <b>{text}</b> {!narrator && <span class="muted">The Narrator has yet to answer.</span>}
          </p>
          {description && <p class="muted prose">{description}</p>}
          {abilities && <p>{abilities.map(written).join(", ")}</p>}
          {warnings?.map((warning) => (
            <p key={warning} class="warning">
              {warning}
            </p>
          ))}
          <div class="row">
            {narrator && (
              <Button class="primary" onTap={() => link.do("grant_request", { request: key })}>
                {yes}
              </Button>
            )}
            <Button onTap={() => link.do("withdraw_request", { request: key })}>
              {narrator ? "Not now" : "Withdraw"}
            </Button>
          </div>
        </div>
      ))}
    </div>
  );
}

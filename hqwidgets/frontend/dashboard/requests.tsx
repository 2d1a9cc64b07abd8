import { useIsNarrator, useLink, useView } from "../context";
import { Button, Input } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { beforeANumber } from "../parts/words";
import type { AbilityView } from "../wire";

const written = ({ label, rating, is_keyword, flaw }: AbilityView) =>
  [beforeANumber(label), rating?.written, is_keyword && "(keyword)", flaw && "(flaw)"]
    .filter(Boolean)
    .join(" ");

function Withdraw({ request }: { request: number }) {
  const [link, narrator, [reason, setReason]] = [
    useLink(),
    useIsNarrator(),
    useDraft(`why not ${request}`, ""),
  ];
  const withdraw = async () => (await link.do("withdraw_request", { request, reason })) && setReason("");
  return (
    <>
      <Button onTap={withdraw}>{narrator ? "Not now" : "Withdraw"}</Button>
      {narrator && (
        <Input
          class="grow"
          label="Why not"
          hideLabel
          placeholder="Why not (optional)"
          value={reason}
          onType={setReason}
        />
      )}
    </>
  );
}

export function Requests() {
  const [link, narrator, { requests = [] }] = [useLink(), useIsNarrator(), useView()];
  return (
    <div class="requests stack" aria-live="polite">
      {requests.map(({ key, text, yes, description, abilities, warnings, other_ways }) => (
        <div key={key} class="card request stack">
          <p>
            <b>{text}</b> {!narrator && yes && <span class="muted">The Narrator has yet to answer.</span>}
          </p>
          {description && <p class="muted prose">{description}</p>}
          {abilities && <p>{abilities.map(written).join(", ")}</p>}
          {warnings?.map((warning) => (
            <p key={warning} class="warning">
              {warning}
            </p>
          ))}
          <div class="row">
            {narrator && yes && (
              <Button class="primary" onTap={() => link.do("grant_request", { request: key })}>
                {yes}
              </Button>
            )}
            {narrator &&
              other_ways?.map(([augment, words]) => (
                <Button key={augment} onTap={() => link.do("grant_request", { request: key, augment })}>
                  {words}
                </Button>
              ))}
            <Withdraw request={key} />
          </div>
        </div>
      ))}
    </div>
  );
}

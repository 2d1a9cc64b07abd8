import { useState } from "preact/hooks";
import { useAnswer, useView } from "../context";
import { Requests } from "../dashboard/requests";
import { Choice } from "../parts/controls";
import { LoneUndo } from "../parts/undo";
import { listed } from "../parts/words";
import { Builder } from "./builder";
import { Importer } from "./importer";

const WAYS = [
  ["import", "Import"],
  ["create", "Create"],
] as const;
const NAMED = 6;

export function ImporterPiece() {
  const { role } = useView().seat;
  if (role === "narrator") return <Importing />;
  return role === "player" ? (
    <>
      <Requests />
      <Builder onAdded={() => {}} />
    </>
  ) : null;
}

function Importing() {
  const { value: cast = [] } = useAnswer("cast_names", {}, useView().narrator?.cast_revision);
  const [way, setWay] = useState<"import" | "create">("import");
  const [added, setAdded] = useState<string[]>([]);
  const onAdded = (names: string[]) => setAdded(names);
  const here = added.filter((name) => cast.includes(name));
  const names = here.length > NAMED ? `${here.length} characters` : listed(here);
  const others = cast.length > here.length ? ` The cast now numbers ${cast.length}.` : "";
  return (
    <div class="stack">
      <div class="row spread">
        <Choice label="Import or create" hideLabel value={way} options={WAYS} onPick={setWay} />
        <LoneUndo />
      </div>
      {here.length > 0 && (
        <p class="news" role="status">
          <b>
            {names} {here.length > 1 ? "are" : "is"} in the campaign.
          </b>
          {others}
        </p>
      )}
      {way === "import" ? <Importer onAdded={onAdded} /> : <Builder onAdded={onAdded} />}
    </div>
  );
}

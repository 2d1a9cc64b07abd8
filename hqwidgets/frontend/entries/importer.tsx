import { useState } from "preact/hooks";
import { useView } from "../context";
import { Builder } from "../importer/builder";
import { Importer } from "../importer/importer";
import { Choice } from "../parts/controls";
import { UndoRedo } from "../parts/undo";
import { widget } from "../root";

const WAYS = [
  ["import", "Import"],
  ["create", "Create"],
] as const;

export default widget(() => {
  const { heroes, narrator } = useView();
  const [way, setWay] = useState<"import" | "create">("import");
  const [added, setAdded] = useState("");
  const cast = [...heroes.map((each) => each.name), ...(narrator?.opposition ?? [])];
  const others = cast.length > 1 ? ` The cast now numbers ${cast.length}.` : "";
  return (
    <div class="main stack">
      <div class="row spread">
        <Choice label="Import or create" hideLabel value={way} options={WAYS} onPick={setWay} />
        <UndoRedo />
      </div>
      {cast.includes(added) && (
        <p class="news" role="status">
          <b>{added} is in the campaign.</b>
          {others}
        </p>
      )}
      {way === "import" ? <Importer onAdded={setAdded} /> : <Builder onAdded={setAdded} />}
    </div>
  );
});

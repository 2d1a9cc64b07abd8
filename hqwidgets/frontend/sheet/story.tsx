/** The part of a sheet that is not abilities: portrait, notes and conditions. */

import { useIsNarrator, useLink } from "../context";
import { Button, Field, Input } from "../parts/controls";
import { FilePicker } from "../parts/files";
import { useDraft } from "../parts/memory";
import { asPortrait } from "../parts/pictures";
import { typedNumber } from "../parts/words";
import type { SheetView } from "../wire";
import { usePlaysAims } from "./aims";

export function Story({ sheet }: { sheet: SheetView }) {
  const [link, narrator, who] = [useLink(), useIsNarrator(), sheet.key];
  const setPortrait = async (file: File) => link.do("set_portrait", { who, picture: await asPortrait(file) });
  return (
    <>
      <Field
        label="Description"
        rows={3}
        value={sheet.description}
        onSave={(description) => link.do("describe", { who, description })}
      />
      <Field
        label="Notes"
        rows={3}
        value={sheet.notes}
        onSave={(notes) => link.do("describe", { who, notes })}
      />
      {narrator && (
        <Field
          label="Secrets, for the Narrator alone"
          rows={2}
          value={sheet.secrets ?? ""}
          onSave={(secrets) => link.do("keep_secrets", { who, secrets })}
        />
      )}
      <div class="row">
        <FilePicker accept="image/*" onPick={setPortrait}>
          Choose a portrait
        </FilePicker>
        {sheet.portrait > 0 && (
          <Button class="quiet" onTap={() => link.do("set_portrait", { who, picture: "" })}>
            Remove the portrait
          </Button>
        )}
      </div>
      {narrator && <NewCondition who={who} />}
    </>
  );
}

function NewCondition({ who }: { who: number }) {
  const link = useLink();
  const [name, setName] = useDraft("condition", "");
  const [modifier, setModifier] = useDraft("modifier", usePlaysAims() ? "−5" : "−3");
  const amount = { [modifier.includes("%") ? "percent" : "modifier"]: typedNumber(modifier) };
  const add = async () =>
    (await link.do("add_condition", { who, condition: { name, ...amount } })) && setName("");
  return (
    <div class="row end">
      <Input class="grow" label="New condition" placeholder="Twisted ankle" value={name} onType={setName} />
      <Input class="short" label="Modifier" value={modifier} onType={setModifier} />
      <Button disabled={!name.trim()} onTap={add}>
        Add the condition
      </Button>
    </div>
  );
}

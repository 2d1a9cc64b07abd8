/** The part of a sheet that is not abilities: portrait, notes and conditions. */

import { useFeatures, useIsNarrator, useLink } from "../context";
import { Button, Input, Menu } from "../parts/controls";
import { Field } from "../parts/field";
import { FilePicker } from "../parts/files";
import { useDraft } from "../parts/memory";
import { cleaned, usePaste } from "../parts/pictures";
import { signed, typedNumber } from "../parts/words";
import { Earlier } from "../story/earlier";
import type { Condition, SheetView } from "../wire";
import { namesOf } from "./groups";

export function Story({ sheet }: { sheet: SheetView }) {
  const [link, narrator, who] = [useLink(), useIsNarrator(), sheet.key];
  const setPortrait = async (file: File) => {
    const picture = await cleaned(link, file, "portrait");
    return picture && link.do("set_portrait", { who, picture });
  };
  usePaste(([file]) => file && setPortrait(file));
  return (
    <>
      <Field
        label="Description"
        rows={3}
        value={sheet.description}
        words
        onSave={(description, was) => link.do("describe", { who, description, was })}
      />
      <Field
        label="Notes"
        rows={3}
        value={sheet.notes}
        words
        onSave={(notes, was) => link.do("describe", { who, notes, was })}
      />
      {narrator && (
        <Field
          label="Secrets, for the Narrator alone"
          rows={2}
          value={sheet.secrets ?? ""}
          words
          onSave={(secrets, was) => link.do("keep_secrets", { who, secrets, was })}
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
      {narrator ? <NewCondition sheet={sheet} /> : <Earlier />}
    </>
  );
}

const LAPSES = {
  "": "It is cleared, or wanes",
  session: "The session ends",
  rest: "A rest",
  defeat: "A defeat with it",
};

function NewCondition({ sheet: { key: who, abilities } }: { sheet: SheetView }) {
  const link = useLink();
  const [name, setName] = useDraft("condition", "");
  const [modifier, setModifier] = useDraft("modifier", signed(-useFeatures().condition_step));
  const amount = { [modifier.includes("%") ? "percent" : "modifier"]: typedNumber(modifier) };
  const [on, setOn] = useDraft("bears on", "");
  const [lapses, setLapses] = useDraft<Condition["lapses"]>("lapses", "");
  const condition = { name, ...amount, bears_on: on ? [on] : [], lapses };
  const add = async () => (await link.do("add_condition", { who, condition })) && setName("");
  return (
    <div class="row end">
      <Input class="grow" label="New condition" placeholder="Twisted ankle" value={name} onType={setName} />
      <Input class="short" label="Modifier" value={modifier} onType={setModifier} />
      {name.trim() && (
        <>
          <Menu
            label="It bears on"
            value={on}
            options={[["", "Whatever you tick"], ...namesOf(abilities).map((each) => [each, each] as const)]}
            onPick={setOn}
          />
          <Menu
            label="It lasts until"
            value={lapses}
            options={Object.entries(LAPSES)}
            onPick={(picked) => setLapses(picked as Condition["lapses"])}
          />
        </>
      )}
      <Button disabled={!name.trim()} onTap={add}>
        Add the condition
      </Button>
    </div>
  );
}

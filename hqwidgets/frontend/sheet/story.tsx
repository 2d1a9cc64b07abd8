/** The part of a sheet that is not abilities: portrait, notes and conditions. */

import { useAnswer, useIsNarrator, useLink } from "../context";
import { Button, Field, Input } from "../parts/controls";
import { FilePicker } from "../parts/files";
import { useDraft } from "../parts/memory";
import { typedNumber } from "../parts/words";
import type { SheetView } from "../wire";

const PORTRAIT_PIXELS = 320;

/** A square from the middle of a picture, small enough to keep in the campaign. */
async function shrunk(file: File) {
  const picture = await createImageBitmap(file);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: PORTRAIT_PIXELS,
    height: PORTRAIT_PIXELS,
  });
  const side = Math.min(picture.width, picture.height);
  const [x, y] = [(picture.width - side) / 2, (picture.height - side) / 2];
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "white";
  context.fillRect(0, 0, PORTRAIT_PIXELS, PORTRAIT_PIXELS);
  context.drawImage(picture, x, y, side, side, 0, 0, PORTRAIT_PIXELS, PORTRAIT_PIXELS);
  return canvas.toDataURL("image/jpeg", 0.85).split(",")[1] ?? "";
}

export function Portrait({ sheet }: { sheet: SheetView }) {
  const { value } = useAnswer(
    "portrait",
    sheet.portrait ? { who: sheet.read_only ? sheet.name : sheet.key } : null,
    sheet.portrait,
  );
  return value ? <img class="portrait" src={value} alt={`Portrait of ${sheet.name}`} /> : null;
}

export function Story({ sheet }: { sheet: SheetView }) {
  const [link, narrator, who] = [useLink(), useIsNarrator(), sheet.key];
  // What the browser cannot read goes up as no picture at all, and is refused with the reason.
  const setPortrait = async (file: File) =>
    link.do("set_portrait", { who, picture: await shrunk(file).catch(() => "?") });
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
  const [modifier, setModifier] = useDraft("modifier", "−3");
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

/** Words and pictures that were removed or replaced, to read again or bring back. */
import { useState } from "preact/hooks";
import { useAnswer, useLink, useView } from "../context";
import { Button, Input, More } from "../parts/controls";
import type { EarlierView } from "../wire";

const TYPING_MS = 150;

export const Earlier = () => (
  <More summary="Removed and replaced words">
    <Listing />
  </More>
);

function Listing() {
  const [find, setFind] = useState("");
  const { value: found } = useAnswer("earlier", { find }, useView(), TYPING_MS);
  return (
    <>
      <Input label="Find among them" hideLabel placeholder="Find among them" value={find} onType={setFind} />
      {found?.map((each) => (
        <Item key={each.number} item={each} />
      ))}
      {found?.length === 0 && <p class="muted">There are none.</p>}
    </>
  );
}

function Item({ item: { number, what, at, text, picture } }: { item: EarlierView }) {
  const link = useLink();
  const { value: url } = useAnswer("earlier_picture", picture ? { number } : null);
  const bringBack = async () => (await link.do("bring_back", { number })) && link.say("Brought back.");
  return (
    <div class="stack part">
      <div class="row nowrap">
        <span class="grow">
          <b>{what}</b>
          <small class="muted block">
            From {new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
          </small>
        </span>
        <Button label={`Bring back: ${what}`} onTap={bringBack}>
          Bring back
        </Button>
      </div>
      {text && (
        <p class="prose" dir="auto">
          {text}
        </p>
      )}
      {url && <img class="thumbnail" src={url} alt="" />}
    </div>
  );
}

/** The scene as a widget by itself. */

import { Page } from "../book/page";
import { useStart } from "../book/reading";
import { NextScene } from "../book/showing";
import { useIsNarrator, useLink, useView } from "../context";
import { useReading } from "../dashboard/table";
import { OnShow, PlayersStage, ReadAloud, Shown, useShown } from "./stage";

function NarratorsScene() {
  const [link, [open, read], start, { narrator }] = [useLink(), useReading(), useStart(), useView()];
  return (
    <>
      {open > 0 ? (
        <Page
          scene={open}
          read={read}
          openHandout={() => link.say("Handouts are edited in the Handouts widget.")}
        />
      ) : (
        <div class="cards">
          {narrator?.upcoming?.map((each) => (
            <NextScene key={each.key} scene={each} onStart={() => start({ scene: each.key })} />
          ))}
        </div>
      )}
      <OnShow />
    </>
  );
}

function PlayersScene() {
  const [shown, close] = useShown();
  return (
    <>
      {shown.map((each) => (
        <Shown key={each.title} handout={each} onClose={() => close(each)} />
      ))}
      <PlayersStage unfolded />
      <ReadAloud />
    </>
  );
}

export function LoneScene() {
  const [narrator, { stage }] = [useIsNarrator(), useView()];
  return (
    <>
      {!stage && <p class="muted">No scene is being played.</p>}
      {narrator ? <NarratorsScene /> : <PlayersScene />}
    </>
  );
}

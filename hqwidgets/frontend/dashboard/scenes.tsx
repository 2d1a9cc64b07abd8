/** The list of prepared scenes, with one of them open. */

import { useState } from "preact/hooks";
import { useLink, useView } from "../context";
import { Button, Input, More } from "../parts/controls";
import { Download, FilePicker } from "../parts/files";
import { DraftScope, useChosen, useDraft } from "../parts/memory";
import { Rehearsal } from "../rehearsal/rehearsal";
import { type Chosen, chosenFrom, Preview } from "./adventure";
import { SceneEditor } from "./scene";

const REHEARSAL = -1; // in place of a scene's key

export const useChosenScene = () => useChosen("chosen scene", 0);

export function Scenes(props: { onStarted?(): void; onOpenHandout?(key: number): void }) {
  const [link, { stage, narrator }] = [useLink(), useView()];
  const { scenes = [], waiting = [] } = narrator ?? {};
  const [chosen, choose] = useChosenScene();
  const [title, setTitle] = useDraft("new scene", "");
  const [file, setFile] = useState<Chosen | null>(null);
  const pickFile = async (picked?: File) => picked && setFile(await chosenFrom(picked));
  const setChosen = (key: number) => {
    setFile(null);
    choose(key);
  };
  const contests = scenes.some((each) => each.kind);
  const rehearsing = contests && !file && chosen === REHEARSAL;
  const picked =
    scenes.find((each) => each.key === chosen) ?? scenes.find((each) => !each.played) ?? scenes[0];
  const open = rehearsing || file ? undefined : picked;
  const add = async () => {
    setTitle(""); // at once, since the next title may be begun before this one is saved
    const added = await link.do("add_scene", { title, contest: false });
    if (added) setChosen(added.result);
    else setTitle((since) => since || title);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file picker does the same by keyboard
    <div
      class="two-panes"
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        event.stopPropagation();
        pickFile(event.dataTransfer.files[0]);
      }}
    >
      <div class="stack">
        {contests && (
          <Button pressed={rehearsing} onTap={() => setChosen(REHEARSAL)}>
            Rehearse the evening
          </Button>
        )}
        <h2 class="eyebrow">The evening, in order</h2>
        <ol class="names">
          {scenes.map((scene) => (
            <li key={scene.key}>
              <Button pressed={scene === open} onTap={() => setChosen(scene.key)}>
                {scene.title}
                <small>
                  {waiting.some((each) => each.scene === scene.key)
                    ? "Set aside"
                    : scene.key === stage?.key
                      ? "Being played"
                      : scene.played
                        ? "Played"
                        : scene.kind || "No contest"}
                </small>
              </Button>
            </li>
          ))}
        </ol>
        <Input
          label="A new scene’s title"
          hideLabel
          placeholder="A new scene’s title"
          value={title}
          onType={setTitle}
          onDone={(enter) => enter && add()}
        />
        <Button disabled={!title.trim()} onTap={add}>
          Add the scene
        </Button>
        <FilePicker accept=".md,.markdown,.txt,.zip" onPick={pickFile}>
          Open an adventure
        </FilePicker>
        {scenes.length > 0 && (
          <More summary="Print or save">
            <Download format="booklet" secrets>
              Booklet to print
            </Download>
            <Download format="adventure" secrets>
              Save as an adventure
            </Download>
          </More>
        )}
      </div>
      {file ? (
        <Preview key={file.file} chosen={file} onDone={() => setFile(null)} />
      ) : rehearsing ? (
        <Rehearsal onOpen={setChosen} />
      ) : open ? (
        <DraftScope.Provider value={`scene ${open.key}`}>
          <SceneEditor key={open.key} scene={open} onTouched={() => setChosen(open.key)} {...props} />
        </DraftScope.Provider>
      ) : (
        <p class="card muted">
          Prepare a scene ahead: words to read aloud, who is there, handouts, and perhaps a contest with its
          odds. Players see nothing of it until you start it. Or drop an adventure’s Markdown file here.
        </p>
      )}
    </div>
  );
}

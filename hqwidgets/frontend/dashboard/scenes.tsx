/** The adventures, each with its outline, and one of their pages open. */

import { useState } from "preact/hooks";
import { Outline } from "../book/outline";
import { Page } from "../book/page";
import { Preview } from "../book/preview";
import { useOutlines } from "../book/reading";
import { chosen as chosenFiles, dropped, type Files } from "../book/upload";
import { useLink, useView } from "../context";
import { Button, Input, More } from "../parts/controls";
import { Download, FilePicker } from "../parts/files";
import { useChosen, useDraft } from "../parts/memory";
import { Prose } from "../parts/prose";
import { Rehearsal } from "../rehearsal/rehearsal";
import type { OutlineView } from "../wire";

const REHEARSAL = -1; // in place of a scene's key
const CONTESTS = 2 ** 32; // a contest's id is its scene's key, and a multiple of this

export const useChosenScene = () => useChosen("chosen scene", 0);

export function Scenes(props: { onStarted?(): void; onOpenHandout?(key: number): void }) {
  const [link, { narrator, stage }, outlines = []] = [useLink(), useView(), useOutlines()];
  const [chosen, choose] = useChosenScene();
  const [title, setTitle] = useDraft("new scene", "");
  const [files, setFiles] = useState<{ at: number; files: Files } | null>(null);
  const pick = (picked: Files) => picked.length && setFiles({ at: Date.now(), files: picked });
  const read = (key: number) => {
    setFiles(null);
    choose(key);
  };
  const headings = outlines.flatMap((each) => each.headings);
  const rehearsing = !files && chosen === REHEARSAL && headings.length > 0;
  const picked =
    headings.find(({ key }) => key === (chosen || stage?.key)) ?? narrator?.upcoming?.[0] ?? headings[0];
  const open = (!rehearsing && !files && picked?.key) || 0;
  const add = async () => {
    setTitle(""); // at once, since the next title may be begun before this one is saved
    const added = await link.do("add_scene", { title });
    if (added) read(added.result);
    else setTitle((since) => since || title);
  };
  const adventure = (outline: OutlineView) => (
    <section key={outline.key} class="stack" aria-label={outline.title}>
      <h2 class="eyebrow">{outline.title}</h2>
      {outline.html && (
        <More summary="Its introduction">
          <Prose html={outline.html} />
        </More>
      )}
      <div class={isOpen(outline) || !open ? "" : "brief"}>
        <Outline outline={outline} open={open} onRead={read} />
      </div>
      <More summary="Print or save">
        <Download format="booklet" adventure={outline.title} secrets>
          Booklet to print
        </Download>
        <Download format="adventure" adventure={outline.title} secrets>
          Save as an adventure
        </Download>
      </More>
    </section>
  );
  const isOpen = (each: OutlineView) => each.headings.some(({ key }) => key === open);
  const isFolded = (each: OutlineView) => each.finished && outlines.length > 1 && !isOpen(each);
  const finished = outlines.filter(isFolded);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file picker does the same by keyboard
    <div
      class="two-panes"
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        event.stopPropagation();
        dropped(event.dataTransfer).then(pick);
      }}
    >
      <div class="stack">
        <FilePicker multiple onPick={(...picked) => pick(chosenFiles(...picked))}>
          Open an adventure
        </FilePicker>
        {headings.some((each) => each.contests) && (
          <Button pressed={rehearsing} onTap={() => read(REHEARSAL)}>
            Rehearse the evening
          </Button>
        )}
        {outlines.filter((each) => !isFolded(each)).map(adventure)}
        {finished.length > 0 && (
          <More summary={`${finished.length} finished`}>{finished.map(adventure)}</More>
        )}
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
      </div>
      {files ? (
        <Preview key={files.at} files={files.files} onDone={(key) => read(key ?? chosen)} />
      ) : rehearsing ? (
        <Rehearsal onOpen={(contest) => read(contest % CONTESTS)} />
      ) : open ? (
        <div onFocusIn={() => choose(open)}>
          <Page scene={open} read={read} openHandout={props.onOpenHandout} onStarted={props.onStarted} />
        </div>
      ) : (
        !narrator?.text_revision && (
          <p class="card muted">
            Drop your notes here, as they are: Markdown with its pictures, a folder, a zip, a notebook or a
            Word file. Or add a scene, and write it here. Players see nothing until you show it.
          </p>
        )
      )}
    </div>
  );
}

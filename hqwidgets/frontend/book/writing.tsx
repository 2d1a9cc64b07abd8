/** Writing in a section, in place: a passage, the whole of its text, or something new between two passages. */

import { useLink } from "../context";
import { Button, Input } from "../parts/controls";
import { FilePicker } from "../parts/files";
import { useDraft, useGivenBack } from "../parts/memory";
import { cleaned } from "../parts/pictures";
import type { BlockView, SectionView } from "../wire";

/** `was` is the lines that it replaces. Words for a box are typed without their marks. */
export interface Draft {
  line: number;
  was: string;
  text: string;
  kind: "text" | "box" | "note";
  whole?: boolean;
}

/** Each of a section's unsaved texts, which outlast a reload, and a turn to another page. */
export function useDrafts(section: SectionView) {
  const [drafts, setDrafts] = useDraft<Draft[]>(`writing in ${section.key}`, []);
  const isLike = (one: Draft, two: Draft) =>
    one.was === two.was && (one.was !== "" || (one.line === two.line && one.kind === two.kind));
  return {
    drafts,
    open: (draft: Draft) => setDrafts((now) => (now.some((x) => isLike(x, draft)) ? now : [...now, draft])),
    change: (draft: Draft, changes: Partial<Draft>) =>
      setDrafts((now) => now.map((each) => (isLike(each, draft) ? { ...each, ...changes } : each))),
    close: (draft: Draft) => setDrafts((now) => now.filter((each) => !isLike(each, draft))),
  };
}

export function draftOf({ start, source, kind }: BlockView): Draft {
  const quoted = kind === "box" && /^\s*>/.test(source);
  const text = (quoted ? source.replace(/^ *> ?/gm, "") : source).trimEnd();
  return { line: start, was: source, text, kind: quoted ? "box" : "text" };
}

export function Editor({ section, draft }: { section: SectionView; draft: Draft }) {
  const [link, { change, close }] = [useLink(), useDrafts(section)];
  const { whole, ...sent } = draft;
  useGivenBack(
    `${section.key} ${draft.line} ${draft.kind}`,
    draft.was.includes(draft.text) ? "" : draft.text,
  );
  const clash = whole ? draft.was !== section.text : !section.text.includes(draft.was);
  const save = async () => {
    const was = !clash ? draft.was : whole ? section.text : "";
    if (await link.do("write_in", { scene: section.key, ...sent, was })) close(draft);
  };
  const labels = {
    box: "To read aloud",
    note: "Private notes",
    text: section.kind === "handout" ? "Its words, for whoever has it" : "Private notes",
  };
  const label = whole ? "Its text, in Markdown" : labels[draft.kind];
  return (
    <div class="stack">
      <Input
        focused
        label={label}
        class={whole ? "markdown" : ""}
        rows={Math.min(28, Math.max(3, draft.text.split("\n").length + Math.ceil(draft.text.length / 150)))}
        value={draft.text}
        onType={(text) => change(draft, { text })}
      />
      {clash && (
        <div class="warning stack" role="alert">
          <b>
            While you wrote, this was changed elsewhere{whole ? " to:" : ". Yours will be put beside it."}
          </b>
          {whole && <pre class="prose">{section.text}</pre>}
        </div>
      )}
      <div class="row">
        <Button class="primary" onTap={save}>
          {clash ? "Keep mine" : "Save"}
        </Button>
        <Button onTap={() => close(draft)}>{clash ? "Take theirs" : "Cancel"}</Button>
      </div>
    </div>
  );
}

interface AddingProps {
  section: SectionView;
  line: number;
  onContest(place: number): void;
}

export function Adding({ section, line, onContest }: AddingProps) {
  const [link, { open }] = [useLink(), useDrafts(section)];
  const at = { scene: section.key, line };
  const write = (kind: Draft["kind"]) => open({ line, was: "", text: "", kind });
  const addContest = async () => {
    const added = await link.do("add_to_scene", at);
    if (added) onContest(added.result ?? 0);
  };
  const addPicture = async (file: File) => {
    const picture = await cleaned(link, file, "handout");
    return picture && link.do("add_to_scene", { ...at, picture });
  };
  return (
    <div class="row tools">
      {section.kind === "handout" ? (
        <Button onTap={() => write("text")}>Add to its words</Button>
      ) : (
        <Button onTap={() => write("box")}>Add words to read aloud</Button>
      )}
      <Button onTap={() => write("note")}>Add a note</Button>
      {section.kind !== "handout" && <Button onTap={addContest}>Add a contest here</Button>}
      <FilePicker accept="image/*" onPick={addPicture}>
        Add a picture
      </FilePicker>
    </div>
  );
}

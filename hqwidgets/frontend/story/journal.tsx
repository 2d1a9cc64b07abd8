/** Writing a note, and correcting one. */

import { useEffect, useRef } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import { Button, Input, Tick } from "../parts/controls";
import { Clash } from "../parts/field";
import { useDraft, useGivenBack } from "../parts/memory";
import { Prose } from "../parts/prose";
import type { NoteView } from "../wire";

export function NoteBox() {
  const [link, { seat }] = [useLink(), useView()];
  const [text, setText] = useDraft("note", "");
  const box = useRef<HTMLDivElement>(null);
  // Its buttons appear with the first letter, and could be under the edge of a phone.
  useEffect(() => {
    if (box.current?.matches(":focus-within")) box.current.scrollIntoView({ block: "nearest" });
  }, [Boolean(text.trim())]);
  if (seat.role === "screen") return null;
  const add = async (secret: boolean) => {
    setText(""); // at once, since the next note may be begun before this one is saved
    if (!(await link.do("note", { text, secret }))) setText((since) => `${text}\n${since}`.trim());
  };
  return (
    <div class="stack note-box" ref={box}>
      <Input
        label="Write a note"
        hideLabel
        placeholder="Write a note…"
        shortcut="j"
        rows={2}
        value={text}
        onType={setText}
      />
      {text.trim() && (
        <div class="row nowrap">
          <Button class="grow" onTap={() => add(false)}>
            Add for all
          </Button>
          <Button class="grow" onTap={() => add(true)}>
            {seat.role === "narrator" ? "Add in secret" : "Tell only the Narrator"}
          </Button>
        </div>
      )}
    </div>
  );
}

/** The time, and the day too unless it is today. */
function whenWritten(at: string) {
  const dateStyle = new Date(at).toDateString() === new Date().toDateString() ? undefined : "medium";
  return new Date(at).toLocaleString(undefined, { dateStyle, timeStyle: "short" });
}

function Answer({ to, id }: { to: string; id: string }) {
  const [link, [text, setText]] = [useLink(), useDraft<string | null>(id, null)];
  useGivenBack(id, text ?? "");
  if (text === null)
    return (
      <Button class="quiet" onTap={() => setText("")}>
        Answer in secret
      </Button>
    );
  return (
    <div class="editor stack">
      <Input focused label={`For ${to} alone`} rows={2} value={text} onType={setText} />
      <div class="row">
        <Button class="primary" onTap={async () => (await link.do("note", { text, to })) && setText(null)}>
          Send
        </Button>
        <Button onTap={() => setText(null)}>Cancel</Button>
      </div>
    </div>
  );
}

export function Note({ note, text }: { note: NoteView; text: string }) {
  const [link, narrator] = [useLink(), useIsNarrator()];
  const [draft, setDraft] = useDraft<{ text: string; secret: boolean; was?: string } | null>(
    `note ${note.number}`,
    null,
  );
  useGivenBack(`note ${note.number}`, draft && draft.text !== text ? draft.text : "");
  const save = async (changes: typeof draft) => {
    if (!note.number || !(await link.do("edit_note", { note: note.number, ...changes }))) return;
    setDraft(null);
  };
  if (draft) {
    const clash = ![draft.was ?? text, draft.text].includes(text);
    return (
      <div class="editor stack">
        <Input
          focused
          label="The note"
          hideLabel
          rows={4}
          value={draft.text}
          onType={(text) => setDraft({ ...draft, text })}
        />
        {!(narrator && note.by) && (
          <Tick on={draft.secret} onTap={(secret) => setDraft({ ...draft, secret })}>
            Secret
          </Tick>
        )}
        {clash && (
          <Clash
            theirs={text}
            onKeepMine={() => save({ ...draft, was: text })}
            onTakeTheirs={() => setDraft(null)}
          />
        )}
        <div class="row">
          <Button class="primary" disabled={clash} onTap={() => save(draft)}>
            {draft.text.trim() ? "Save" : "Remove the note"}
          </Button>
          <Button onTap={() => setDraft(null)}>Cancel</Button>
        </div>
        <p class="muted small">To remove it, take out all its words.</p>
      </div>
    );
  }
  const heading = [note.by, note.to && `for ${note.to}`, note.secret && "in secret"]
    .filter(Boolean)
    .join(", ");
  return (
    <div class={`note ${note.secret ? "private" : ""}`}>
      <div class="grow">
        {heading && <span class="eyebrow">{heading}</span>}{" "}
        {note.at && (
          <time class="muted small" dateTime={note.at}>
            {whenWritten(note.at)}
          </time>
        )}
        <Prose html={note.html} />
        {narrator && note.secret && note.by && <Answer to={note.by} id={`answer ${note.number}`} />}
      </div>
      {note.number && (
        <Button
          class="quiet"
          label="Correct the note"
          title="Correct"
          onTap={() => setDraft({ text, secret: note.secret, was: text })}
        >
          ✎
        </Button>
      )}
    </div>
  );
}

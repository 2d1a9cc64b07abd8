/** Saved text, edited in place. */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useLink } from "../context";
import { Button, Input, type InputProps } from "./controls";
import { useDraft, useGivenBack } from "./memory";

const PAUSE_MS = 2_000;
const saves = new Set<() => Promise<unknown>>();

/** Whether all that has been typed is saved. Dice must not be rolled on a bid or modifier that was refused. */
export const allSaved = async () => (await Promise.all([...saves].map((save) => save()))).every(Boolean);

/** The other text, where two people have rewritten the same words. The writer's own is in their field. */
export function Clash(props: { theirs: string; onKeepMine(): unknown; onTakeTheirs(): unknown }) {
  return (
    <div class="warning stack clash" role="alert">
      <b>While you wrote, this was changed elsewhere to:</b>
      <p class="prose" dir="auto">
        {props.theirs || "(nothing)"}
      </p>
      <div class="row">
        <Button onTap={props.onKeepMine}>Keep mine</Button>
        <Button onTap={props.onTakeTheirs}>Take theirs</Button>
      </div>
    </div>
  );
}

interface Props extends InputProps {
  /** For a label that may change. */
  id?: string;
  /** For someone's own words, which a save must never overwrite unseen. */
  words?: boolean;
  /** `was` is the text that the edit began from. */
  onSave(text: string, was: string): Promise<unknown>;
}

/** News from elsewhere never replaces what is being typed, nor does a refusal. */
export function Field({ onSave, id, words, ...props }: Props) {
  const [value, link] = [String(props.value), useLink()];
  const [draft, setDraft] = useDraft<string | null>(id ?? props.label, null);
  // The text that the draft began from, and then each that has been sent since.
  const [known, setKnown] = useDraft<string[]>(`${id ?? props.label} began from`, []);
  const [latest, refused, typing] = [useRef(draft), useRef<string | null>(null), useRef(false)];
  const touched = useRef(false); // not so for a draft that a reload has brought back
  latest.current = draft;
  const unsaved = draft !== null && draft !== value;
  useGivenBack(id ?? props.label, unsaved ? draft : "");
  const clash = words && unsaved && known.length > 0 && !known.includes(value);
  const forget = () => {
    setDraft(null);
    setKnown([]);
  };
  useEffect(() => {
    if (draft === null) return;
    // Text that was refused gives way to a value chosen since, and so does text that was saved before it.
    if (words ? clash && known.at(-1) === draft && !typing.current : draft === refused.current) forget();
    else if (known.includes(value)) setKnown(known.slice(known.lastIndexOf(value)));
  }, [value]);

  const send = async (text: string, was = known.at(-1) ?? value) => {
    setKnown((now) => [...now, text]);
    const saved = await onSave(text, was);
    if (!saved) setKnown((now) => now.slice(0, Math.max(1, now.lastIndexOf(text))));
    return saved;
  };
  const save = async (was?: string) => {
    [typing.current, touched.current] = [false, true];
    const saved = !unsaved || ((was !== undefined || !clash) && (await send(draft, was)));
    if (saved && draft !== null && latest.current === draft) forget();
    refused.current = saved ? null : draft;
    return saved;
  };
  useLayoutEffect(() => {
    saves.add(save);
    return () => void saves.delete(save);
  });
  useEffect(() => {
    if (!unsaved) return;
    // Prose is written at length, so it is saved at each pause too. Its draft stays, and so does the cursor.
    const pause = props.rows && !clash ? setTimeout(() => send(draft), PAUSE_MS) : 0;
    const stop = new AbortController();
    if (!link.slot) addEventListener("beforeunload", (event) => event.preventDefault(), stop);
    // A draft that a reload has brought back has no focus to lose, so the next tap or key stands in for that.
    const leave = ({ target }: Event) =>
      touched.current || (target as Element).closest?.(".unsaved") || save();
    for (const kind of ["pointerdown", "keydown"])
      addEventListener(kind, leave, { capture: true, signal: stop.signal });
    return () => {
      clearTimeout(pause);
      stop.abort();
    };
  }, [draft, unsaved, clash]);

  return (
    <>
      <Input
        {...props}
        class={`${props.class ?? ""} ${unsaved ? "unsaved" : ""}`}
        value={draft ?? value}
        onType={(text) => {
          if (latest.current === null) setKnown([value]);
          [latest.current, typing.current, touched.current] = [text, true, true];
          setDraft(text);
        }}
        onDone={() => save()}
      />
      {clash && <Clash theirs={value} onKeepMine={() => save(value)} onTakeTheirs={forget} />}
    </>
  );
}

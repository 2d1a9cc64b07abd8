/** Portraits and handouts' pictures: on their way up, and drawn once they have come down. */

import { useEffect, useRef, useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import { type Link, newId } from "../link";
import { isServed } from "../served";
import type { Member } from "../view";
import type { HandoutView, UploadArgs } from "../wire";
import { Button, Dialog } from "./controls";

const PART = 300_000; // bytes, which in base64 fit any seat's message

export const inBase64 = (part: Blob) =>
  new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(part);
  });

/** Sends a file up for Python to clean, and gives that in base64, or nothing if it was refused. */
export async function cleaned(link: Link, file: File, use: UploadArgs["use"]) {
  const id = newId();
  link.hold(id, file.name, "The page was closed before this picture was sent. Choose it again.");
  for (let at = 0; ; at += PART) {
    const last = at + PART >= file.size;
    const part = await inBase64(file.slice(at, at + PART));
    const picture = await link.ask("upload", { part, at, use: last ? use : null });
    if (!last && picture !== undefined) continue;
    link.release(id);
    return picture;
  }
}

const pasting: { current: (files: File[]) => unknown }[] = [];

/** Pictures that are pasted go to whichever of these was drawn last. */
export function usePaste(onPaste: (files: File[]) => unknown) {
  const latest = useRef(onPaste);
  latest.current = onPaste;
  useEffect(() => {
    const stop = new AbortController();
    const paste = (event: ClipboardEvent) => {
      const files = [...(event.clipboardData?.files ?? [])].filter(({ type }) => type.startsWith("image/"));
      const target = event.composedPath()[0] as Element;
      // Text copied from a word processor comes with a picture of itself.
      const isText = target.matches?.("input, textarea") && event.clipboardData?.types.includes("text/plain");
      if (!files.length || isText || pasting.at(-1) !== latest || !(isServed() || target.closest?.(".hq")))
        return;
      event.preventDefault();
      latest.current(files);
    };
    pasting.push(latest);
    addEventListener("paste", paste, stop);
    return () => {
      stop.abort();
      pasting.splice(pasting.indexOf(latest), 1);
    };
  }, []);
}

const fetched = new WeakMap<Link, Map<string, Promise<string | undefined>>>();

/** A picture's address. An `id` names one picture for ever, so each is asked for once. */
function useFetched(id: string, ask: (link: Link) => Promise<string | undefined>) {
  const link = useLink();
  const [shown, show] = useState<{ id: string; url?: string }>();
  useEffect(() => {
    if (!id) return;
    const pictures = fetched.get(link) ?? new Map();
    fetched.set(link, pictures);
    if (!pictures.has(id)) pictures.set(id, ask(link));
    let wanted = true;
    pictures.get(id).then((url?: string) => {
      if (!url) pictures.delete(id);
      if (wanted) show({ id, url });
    });
    return () => {
      wanted = false;
    };
  }, [id, link]);
  return shown?.id === id ? shown.url : undefined;
}

/** Without a portrait it is their initial. Its size follows the text around it. */
export function Portrait({ of }: { of: Member }) {
  const who = useIsNarrator() ? of.key : of.name;
  const url = useFetched(of.portrait ? `${who} ${of.portrait}` : "", (link) => link.ask("portrait", { who }));
  if (url) return <img class="portrait" src={url} alt="" />;
  return <span class="portrait" aria-hidden="true" data-initial={[...of.name.replace(/^the /i, "")][0]} />;
}

/** A contestant's portrait, if they have one and are a hero or in the scene. */
export function Likeness({ name }: { name?: string }) {
  const { heroes, stage } = useView();
  const found = [...heroes, ...(stage?.present ?? [])].find((each) => each.name === name);
  return found?.portrait ? <Portrait of={found} /> : null;
}

export function Picture({
  of: { picture, title },
  enlarges,
}: {
  of: Pick<HandoutView, "picture" | "title">;
  enlarges?: boolean;
}) {
  const url = useFetched(picture ? `${picture}` : "", (link) => link.ask("picture", { picture }));
  const [large, setLarge] = useState(false);
  if (!url) return null;
  const image = <img class="picture" src={url} alt={title} />;
  if (!enlarges) return image;
  return (
    <>
      <Button class="enlarge" title="Enlarge" label={`Enlarge ${title}`} onTap={() => setLarge(true)}>
        {image}
      </Button>
      {large && (
        <Dialog title={title} class="enlarged" onClose={() => setLarge(false)}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div tabIndex={0}>{image}</div>
        </Dialog>
      )}
    </>
  );
}

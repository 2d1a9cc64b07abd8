/** Portraits and handouts' pictures: on their way up, and drawn once they have come down. */

import { useEffect, useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import type { Link } from "../link";
import type { Member } from "../view";
import type { HandoutView } from "../wire";

const PORTRAIT_PIXELS = 320;
const HANDOUT_PIXELS = 1600;
const KEPT_AS_IT_IS = 300_000; // bytes. A small map or diagram is sharper than any JPEG of it.
const UNREADABLE = "?"; // goes up in place of a picture, and is refused with the reason

function jpeg(picture: ImageBitmap, [width, height]: [number, number], scale: number) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const [across, down] = [picture.width * scale, picture.height * scale];
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
  return canvas.toDataURL("image/jpeg", 0.85).split(",")[1] ?? UNREADABLE;
}

/** A square from the middle of a picture, in base64. */
export async function asPortrait(file: File) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return UNREADABLE;
  const scale = PORTRAIT_PIXELS / Math.min(picture.width, picture.height);
  return jpeg(picture, [PORTRAIT_PIXELS, PORTRAIT_PIXELS], scale);
}

/** A picture no larger than a screen needs, in base64. */
export async function asHandout(file: File) {
  if (file.size <= KEPT_AS_IT_IS && /png|jpeg|gif|webp/.test(file.type)) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) || UNREADABLE;
  }
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return UNREADABLE;
  const scale = Math.min(1, HANDOUT_PIXELS / Math.max(picture.width, picture.height));
  return jpeg(picture, [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)], scale);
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

export function Picture({ of: { picture, title } }: { of: Pick<HandoutView, "picture" | "title"> }) {
  const url = useFetched(picture ? `${picture}` : "", (link) => link.ask("picture", { picture }));
  return url ? <img class="picture" src={url} alt={title} /> : null;
}

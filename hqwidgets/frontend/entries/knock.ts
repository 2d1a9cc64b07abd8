/** For a page that was refused its seat: it takes that up by itself, as soon as its link works again. */
import { Outbox, slotOfThisLink, wordsIn } from "../device";

const AGAIN_MS = 2_000;

const waiting = new Outbox(slotOfThisLink()).taps.map(wordsIn).filter(Boolean);
const heading = waiting.length ? ["This is kept on this device, and is sent once you have your seat:"] : [];
for (const textContent of [...heading, ...waiting])
  document
    .querySelector(".hq-notice")
    ?.append(Object.assign(document.createElement("p"), { textContent, className: "prose" }));

async function knock() {
  // The table's own page, since asking for a served notebook would start a kernel.
  const page = await fetch(`table${location.search}`).catch(() => null);
  if (page?.ok) location.reload();
  else setTimeout(knock, AGAIN_MS);
}

if (new URLSearchParams(location.search).has("key") && "knocks" in document.body.dataset)
  setTimeout(knock, AGAIN_MS);

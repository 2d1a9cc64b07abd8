/** One search over all that this seat may see. */

import { useState } from "preact/hooks";
import { useAnswer, useView } from "../context";
import { Button, Dialog, Input } from "../parts/controls";
import { capital } from "../parts/words";
import type { Hit } from "../wire";

const TYPING_MS = 80;

/** `onOpen` gets what was tapped, and the words that found it. */
export function Search({ onOpen }: { onOpen(hit: Hit, words: string): void }) {
  const [typed, setTyped] = useState<string | null>(null);
  const [view, asking] = [useView(), typed?.trim() ? { text: typed } : null];
  const { value: hits, fresh } = useAnswer("search", asking, asking && view, TYPING_MS);
  const open = (hit: Hit) => {
    setTyped(null);
    onOpen(hit, typed ?? "");
  };
  return (
    <>
      <Button class="search" label="Search" shortcut="/" onTap={() => setTyped("")}>
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <path d="M13 13l5 5M14.5 8.5a6 6 0 1 1-12 0a6 6 0 0 1 12 0" />
        </svg>
      </Button>
      {typed !== null && (
        <Dialog title="Search" class="searching" onClose={() => setTyped(null)}>
          <Input
            focused
            label="Words to find"
            hideLabel
            placeholder="Names, abilities, notes, scenes, handouts"
            value={typed}
            onType={setTyped}
            onDone={(enter) => enter && fresh && hits?.[0] && open(hits[0])}
          />
          <ol class="hits">
            {hits?.map((hit, index) => (
              <li key={index}>
                <Button class="line" onTap={() => open(hit)}>
                  <span class="grow">
                    <b>{hit.title}</b> <span class="muted block">{hit.text}</span>
                  </span>
                  <span class="tag">{capital(hit.kind)}</span>
                </Button>
              </li>
            ))}
          </ol>
          <p class="muted" role="status">
            {hits?.length === 0 && "Nothing has all those words."}
          </p>
        </Dialog>
      )}
    </>
  );
}

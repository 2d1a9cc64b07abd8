/** Choosing what to read from a PDF: the blocks that were found in it, or pages. */
import { useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Input, Tick } from "../parts/controls";
import type { PagesView } from "../wire";
import { abilityCount } from "./draft";
import type { Reading } from "./reading";

export interface Book extends PagesView {
  upload: { name: string; data: string };
  unticked?: number[];
  /** Pages to read besides those of the blocks. */
  others?: string;
}

export function Pages({ book, onDone }: { book: Book; onDone(reading?: Reading): void }) {
  const { upload, count, blocks } = book;
  const link = useLink();
  const [unticked, setUnticked] = useState(book.unticked ?? []);
  const [others, setOthers] = useState(book.others ?? (blocks.length ? "" : `1-${count}`));
  const [busy, setBusy] = useState(false);
  const ticked = blocks.filter((_, at) => !unticked.includes(at));
  const pages = [...new Set(ticked.flatMap((block) => block.pages)), others.trim()].filter(Boolean).join(",");
  const read = async () => {
    setBusy(true);
    const reading = await link.ask("read_upload", { ...upload, pages });
    setBusy(false);
    if (!reading) return;
    Object.assign(book, { unticked, others }); // for a change of mind
    const among = (some: typeof blocks, at: number) =>
      some.some(({ name }) => name === reading.drafts[at]?.name);
    // A block that was not ticked may share a page with one that was.
    const standings = reading.standings.map((each, at) =>
      among(blocks, at) && !among(ticked, at) && !others.trim() ? "out" : each,
    );
    onDone({ ...reading, standings });
  };
  return (
    <section class="card stack intake" aria-label="Import">
      <h2>{blocks.length ? "Which characters?" : "Which pages?"}</h2>
      <p class="muted">
        {upload.name} has {count} pages{blocks.length ? "" : ", and no stat block was found in them"}. They
        are counted from the cover, as your PDF viewer does.
      </p>
      {blocks.map(({ name, abilities, pages }, at) => (
        <Tick
          key={at}
          on={!unticked.includes(at)}
          onTap={(on) => setUnticked(on ? unticked.filter((each) => each !== at) : [...unticked, at])}
        >
          <b>{name || "No name"}</b>{" "}
          <span class="muted">
            {abilityCount(abilities)},{" "}
            {pages.length > 1 ? `pages ${pages[0]}–${pages.at(-1)}` : `page ${pages[0]}`}
          </span>
        </Tick>
      ))}
      <Input
        label={blocks.length ? "Other pages to read" : "Pages to read"}
        placeholder="2-4, 9"
        value={others}
        onType={setOthers}
        onDone={(enter) => enter && read()}
      />
      <div class="row">
        <Button class="primary big" disabled={busy || !pages} onTap={read}>
          {busy ? "Reading…" : "Read these"}
        </Button>
        {blocks.length > 2 && (
          <Button onTap={() => setUnticked(ticked.length ? [...blocks.keys()] : [])}>
            Tick {ticked.length ? "none" : "all"}
          </Button>
        )}
        <Button class="quiet" onTap={() => onDone()}>
          Cancel
        </Button>
      </div>
    </section>
  );
}

/** Choosing which pages of a PDF to read. */
import { useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Input } from "../parts/controls";
import type { PagesView } from "../wire";
import type { Reading } from "./reading";

export interface Book extends PagesView {
  upload: { name: string; data: string };
  onDone(reading?: Reading): void;
}

export function Pages({ upload, count, rated, onDone }: Book) {
  const link = useLink();
  const [pages, setPages] = useState(rated || `1-${count}`);
  const [busy, setBusy] = useState(false);
  const read = async () => {
    setBusy(true);
    const reading = await link.ask("read_upload", { ...upload, pages });
    setBusy(false);
    if (reading) onDone(reading);
  };
  return (
    <section class="card stack intake" aria-label="Import">
      <h2>Which pages?</h2>
      <p class="muted">
        {upload.name} has {count} pages.{" "}
        {rated ? "Those below seem to hold stat blocks." : "None of them plainly holds a stat block."} Count
        them as your PDF viewer does, from the cover.
      </p>
      <Input
        label="Pages to read"
        placeholder="2-4, 9"
        value={pages}
        onType={setPages}
        onDone={(enter) => enter && read()}
      />
      <div class="row">
        <Button class="primary big" disabled={busy || !pages.trim()} onTap={read}>
          {busy ? "Reading…" : "Read these pages"}
        </Button>
        <Button class="quiet" onTap={() => onDone()}>
          Cancel
        </Button>
      </div>
    </section>
  );
}

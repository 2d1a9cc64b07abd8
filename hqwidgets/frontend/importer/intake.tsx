/** Where a write-up is pasted, or files dropped. */
import { useRef, useState } from "preact/hooks";
import { useLink } from "../context";
import { Button, Input } from "../parts/controls";
import { FilePicker, inBase64 } from "../parts/files";
import { type Book, Pages } from "./pages";
import { joined, type Reading } from "./reading";

const MAX_MB = 5; // as in sheets/limits.py
const LARGE_PDF = "Print the pages that you want to a new PDF, or use “hqwidgets import --pages”.";
const LARGE_CAMPAIGN = "A whole campaign of that size is restored with “hqwidgets import”.";
const PDF_START = "JVBER"; // "%PDF" in base64
const EXAMPLE = "Maren\nCaravan Trader 17\n• Haggle +8\nHonest Face 5W, Tall Tales 13\nFlaws: Greedy 15";

interface Props {
  text: string;
  onType(text: string): void;
  onRead(reading: Reading, file?: string, book?: Book): void;
}

export function Intake({ text, onType, onRead }: Props) {
  const link = useLink();
  const [refusal, setRefusal] = useState("");
  const [busy, setBusy] = useState(false);
  const [hovered, setHovered] = useState(false);
  const [book, setBook] = useState<{ book: Book; onDone(reading?: Reading): void }>();
  const chosen = useRef<Book | undefined>(undefined);
  const pasting = useRef(false);

  const fits = (what: string, content: Blob) => {
    const tooLarge = content.size > MAX_MB * 2 ** 20;
    setRefusal(
      tooLarge
        ? `${what} is past the limit of ${MAX_MB} MB. ${/\.pdf$/i.test(what) ? LARGE_PDF : LARGE_CAMPAIGN}`
        : "",
    );
    return !tooLarge;
  };
  const read = async <T,>(asked: Promise<T>) => {
    setBusy(true);
    const answer = await asked;
    setBusy(false);
    return answer;
  };
  const readText = async (all: string) => {
    const reading =
      fits("This text", new Blob([all])) && (await read(link.ask("read_pasted", { text: all })));
    if (reading) onRead({ ...reading, exported: reading.restorable ? all : undefined });
  };
  const readUpload = async (upload: Book["upload"]): Promise<Reading | undefined> => {
    const found = upload.data.startsWith(PDF_START) && (await read(link.ask("pdf_pages", upload)));
    if (found === undefined) return;
    if (!found || found.count <= 2) return read(link.ask("read_upload", upload));
    const book = { ...found, upload };
    chosen.current = book;
    const reading = await new Promise<Reading | undefined>((onDone) => setBook({ book, onDone }));
    setBook(undefined);
    return reading;
  };
  const readFiles = async (...files: File[]) => {
    const names = files.map((each) => each.name).join(", ");
    if (!fits(files.length > 1 ? "This set of files" : names, new Blob(files))) return;
    const readings: Reading[] = [];
    chosen.current = undefined;
    for (const file of files) {
      const data = await inBase64(file).catch(() => undefined);
      if (data === undefined) return setRefusal(`${file.name} cannot be opened.`);
      const reading = await readUpload({ name: file.name, data });
      if (!reading) return;
      readings.push({ ...reading, exported: reading.restorable ? await file.text() : undefined });
    }
    onRead(readings.reduce(joined), names, files.length > 1 ? undefined : chosen.current);
  };
  const type = (typed: string) => {
    onType(typed);
    if (pasting.current && typed.trim()) readText(typed);
    pasting.current = false;
  };
  const drag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // a notebook would take the file for itself
    setHovered(event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files.length) readFiles(...event.dataTransfer.files);
  };

  if (book) return <Pages key={book.book.upload.name} {...book} />;
  return (
    <section
      class={`card stack intake ${hovered ? "hovered" : ""}`}
      aria-label="Import"
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
      // A paste into the empty box is read at once. One into a text is only an edit.
      onPaste={() => {
        pasting.current = !text.trim();
      }}
    >
      <h2>Bring a character</h2>
      <p class="muted">Paste a write-up just as it stands, or drop files here. One character or many.</p>
      <Input label="Write-up" hideLabel rows={10} placeholder={EXAMPLE} value={text} onType={type} />
      {refusal && (
        <p class="flag faulty" role="alert">
          {refusal}
        </p>
      )}
      <div class="row">
        <Button class="primary big" disabled={busy || !text.trim()} onTap={() => readText(text)}>
          {busy ? "Reading…" : "Read it"}
        </Button>
        <FilePicker multiple onPick={readFiles}>
          Choose files
        </FilePicker>
        <span class="muted small grow wide">
          Text, CSV, Excel, Word, PDF, RTF, a saved web page or a Foundry VTT actor, up to {MAX_MB} MB.
        </span>
      </div>
    </section>
  );
}

/** An adventure's files, chosen or dropped, on their way up. */

import { type Link, newId } from "../link";
import { inBase64 } from "../parts/pictures";

const PART = 3_000_000; // bytes, which in base64 fit the Narrator's message
const WANTED = /\.(md|markdown|txt|ipynb|docx|zip|png|jpe?g|gif|webp)$/i;

/** Each file with its path, which is more than its name if it came in a folder. */
export type Files = [string, File][];

export const chosen = (...files: File[]): Files =>
  files
    .map((file): Files[number] => [file.webkitRelativePath || file.name, file])
    .filter(([path]) => !path.includes("/") || WANTED.test(path));

async function within(entry: FileSystemEntry): Promise<Files> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return WANTED.test(entry.name) ? [[entry.fullPath.slice(1), file]] : [];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Files];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (!entries.length) return found;
    for (const each of entries) found.push(...(await within(each)));
  }
}

export async function dropped({ items, files }: DataTransfer): Promise<Files> {
  const entries = [...items].flatMap((each) => each.webkitGetAsEntry() ?? []);
  const hasFolder = entries.some((each) => each.isDirectory);
  return hasFolder ? (await Promise.all(entries.map(within))).flat() : chosen(...files);
}

/** Gives the id that Python then knows them by, or nothing if they were refused. */
export async function upload(link: Link, files: Files) {
  const id = newId();
  for (const [name, file] of files)
    for (let at = 0; at < Math.max(1, file.size); at += PART) {
      const part = await inBase64(file.slice(at, at + PART));
      if (!(await link.ask("upload_adventure", { upload: id, name, at, part }))) return;
    }
  return id;
}

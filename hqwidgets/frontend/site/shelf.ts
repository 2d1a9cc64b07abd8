/** The campaigns in this browser's storage. Each is its SQLite file, in blocks, so that a step writes few. */
import { type DBSchema, openDB } from "idb";

export interface Shelved {
  id: string;
  name: string; // of its file, less the ending
  title: string;
  session: number;
  step: number;
  size: number;
  at: number;
}

/** Where a campaign was last put into a real file. A `handle` is one that is kept up to date. */
export interface Filed {
  step: number;
  handle?: FileSystemFileHandle;
  modified?: number;
  downloaded?: boolean;
}

interface Schema extends DBSchema {
  campaigns: { key: string; value: Shelved };
  blocks: { key: [string, number]; value: Uint8Array };
  filed: { key: string; value: Filed };
}

const BLOCK = 16_384;
const blocksOf = (id: string, from = 0) => IDBKeyRange.bound([id, from], [id, Infinity]);

export const shelf = () =>
  openDB<Schema>("hqwidgets", 1, {
    upgrade(db) {
      for (const name of ["campaigns", "blocks", "filed"] as const) db.createObjectStore(name);
    },
  });

type Shelf = Awaited<ReturnType<typeof shelf>>;

export interface Saved {
  shelved: Shelved;
  bytes: Uint8Array<ArrayBuffer>;
}

export async function read(db: Shelf, id: string): Promise<Saved | undefined> {
  const look = db.transaction(["campaigns", "blocks"]);
  const [shelved, blocks] = await Promise.all([
    look.objectStore("campaigns").get(id),
    look.objectStore("blocks").getAll(blocksOf(id)),
  ]);
  const bytes = new Uint8Array(shelved?.size ?? 0);
  for (const [place, block] of blocks.entries()) bytes.set(block, place * BLOCK);
  return shelved && { shelved, bytes };
}

/** Saves it whole or not at all. Gives false if another tab has saved or removed it since `before`. */
export async function write(db: Shelf, { shelved, bytes }: Saved, before?: Saved) {
  const change = db.transaction(["campaigns", "blocks"], "readwrite", { durability: "strict" });
  const [campaigns, blocks] = [change.objectStore("campaigns"), change.objectStore("blocks")];
  if ((await campaigns.get(shelved.id))?.step !== before?.shelved.step) return false;
  const requests: Promise<unknown>[] = [change.done];
  try {
    for (let at = 0; at < bytes.length; at += BLOCK) {
      const [block, old] = [bytes.slice(at, at + BLOCK), before?.bytes.slice(at, at + BLOCK)];
      if (!old?.length || indexedDB.cmp(block, old))
        requests.push(blocks.put(block, [shelved.id, at / BLOCK]));
    }
    requests.push(blocks.delete(blocksOf(shelved.id, Math.ceil(bytes.length / BLOCK))));
    requests.push(campaigns.put(shelved, shelved.id));
  } catch {
    change.abort(); // or the blocks so far would be saved alone
  }
  await Promise.all(requests);
  return true;
}

export async function remove(db: Shelf, id: string) {
  const change = db.transaction(["campaigns", "blocks", "filed"], "readwrite");
  change.objectStore("campaigns").delete(id);
  change.objectStore("blocks").delete(blocksOf(id));
  change.objectStore("filed").delete(id);
  await change.done;
}

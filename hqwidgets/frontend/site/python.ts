/** Starting the engine under Pyodide, and getting it whatever it turns out to need. */

/** As site/build.py writes it into the page. */
export interface Start {
  worker: string;
  loader: string;
  packs: Record<string, [file: string, size: number]>;
  lock: object;
  site: object;
}

interface Files {
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  unlink(path: string): void;
}

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Array(18).fill(0)]);
const UNREACHABLE = "Part of this site could not be fetched. Check the connection, reload, and try again.";
const AT_START = ["wasm", "glue", "first"];
const never = () => new Promise<never>(() => {});

/** A pack is a line of JSON that lists its files, and then their bytes. */
function unpack(files: Files, pack: Uint8Array) {
  let at = pack.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, pack.slice(at, at + size), { canOwn: true });
    at += size;
  }
}

/** Upright, within its limits and with nothing but its pixels, or empty if it is no picture. */
async function drawn(file: Uint8Array<ArrayBuffer>, side: number, size: number): Promise<Uint8Array> {
  const picture = await createImageBitmap(new Blob([file])).catch(() => null);
  if (!picture) return new Uint8Array();
  const longest = Math.max(picture.width, picture.height);
  for (let scale = Math.min(1, side / longest); ; scale *= 2 / 3) {
    const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
    let made = await canvas.convertToBlob({ type: "image/webp", quality: 0.85 });
    // Safari gives PNG in place of WebP, and a photo would have to lose most of its pixels to fit as that.
    if (made.type === "image/png" && made.size > size)
      made = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
    if (made.size <= size) return new Uint8Array(await made.arrayBuffer());
  }
}

export async function startPython(start: Start, onProgress: (share: number) => void) {
  const total = AT_START.reduce((sum, name) => sum + (start.packs[name]?.[1] ?? 0), 0);
  let arrived = 0;
  async function fetched(name: string, type = "") {
    const { ok, body } = await fetch(start.packs[name]?.[0] ?? "").catch(() => Response.error());
    if (!ok || !body) throw new Error(UNREACHABLE);
    const counting = new TransformStream({
      transform(chunk, onward) {
        arrived += chunk.length;
        if (AT_START.includes(name)) onProgress(arrived / total);
        onward.enqueue(chunk);
      },
    });
    const plain = body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
    return new Response(plain, { headers: { "Content-Type": type } });
  }
  /** The browser's own cache may hold the wrong answer too, and would give it to every reload. */
  async function unreachable(...names: string[]): Promise<never> {
    const afresh = (name: string) =>
      fetch(start.packs[name]?.[0] ?? "", { cache: "reload" }).then((x) => x.blob());
    await Promise.allSettled(names.map(afresh));
    throw new Error(UNREACHABLE);
  }
  const whole = (name: string, arriving: Promise<Response>) =>
    arriving.then((answer) => answer.blob()).catch(() => unreachable(name));
  const bytesOf = async (name: string) =>
    new Uint8Array(await (await whole(name, fetched(name))).arrayBuffer());

  const first = bytesOf("first");
  async function loaded() {
    const [{ loadPyodide }, glue, wasm] = await Promise.all([
      import(new URL(start.loader, location.href).href),
      whole("glue", fetched("glue", "text/javascript")).then((code) => import(URL.createObjectURL(code))),
      fetched("wasm", "application/wasm"),
    ]);
    // Pyodide asks for these two by their own names, and has no option to be handed the first.
    const arrival = whole("wasm", Promise.resolve(wasm.clone()));
    const own: Record<string, Response> = {
      "pyodide.asm.wasm": wasm,
      "python_stdlib.zip": new Response(EMPTY_ZIP),
    };
    const usual = fetch;
    globalThis.fetch = async (address, ...rest) =>
      own[`${address}`.split("/").at(-1) ?? ""] ?? usual(address, ...rest);
    const loading = loadPyodide({
      indexURL: new URL(".", location.href).href,
      createPyodideModule: glue.default,
      lockFileContents: start.lock,
      env: { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONPATH: "/engine" },
      fsInit: async (files: Files) => unpack(files, await first.catch(never)),
    });
    const [pyodide] = await Promise.all([loading, arrival]);
    globalThis.fetch = usual;
    return pyodide;
  }
  // Pyodide reports no failed download, and would wait for ever. So each is awaited beside it, from its start.
  const [pyodide] = await Promise.all([loaded(), first]);
  const files: Files = pyodide.FS;
  const engine = pyodide.runPython(`
import gc, os
gc.disable()  # all that is made now stays
os.chdir("/engine")
from hqwidgets.site.engine import Engine
gc.freeze(); gc.enable()
Engine`)(JSON.stringify(start.site));

  const unpacked = new Set<string>();
  async function load(pack: string) {
    if (unpacked.has(pack)) return;
    unpack(files, await bytesOf(pack));
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    unpacked.add(pack);
  }

  /** Calls a method of site/engine.py, and throws its refusal. */
  async function call<T>(name: string, ...given: unknown[]): Promise<T> {
    const { result, error, needs } = JSON.parse(engine.call(name, JSON.stringify(given)));
    if (error || (needs?.[0] === "pack" && unpacked.has(needs[1]))) throw new Error(error ?? UNREACHABLE);
    if (!needs) return result;
    if (needs[0] === "pack") await load(needs[1]);
    else engine.draw(needs[1], await drawn(engine.undrawn.toJs(), needs[1], needs[2]));
    return call(name, ...given);
  }
  return { files, load, call };
}

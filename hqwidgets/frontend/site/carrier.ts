/** The site's carriers: a page's channel to its own worker, and the shared screen's to the Narrator's tab. */
import { slotFor } from "../device";
import type { Calls, News, Role } from "../entries/worker";
import { Channel, type Reply } from "../link";
import type { Start } from "./python";

export const start: Start = JSON.parse(document.getElementById("start")?.textContent ?? "");

/** Whatever the worker says of its own accord. */
export const news = new EventTarget();
export function hear(listener: (news: News) => void, stop: AbortController) {
  news.addEventListener("news", (event) => listener((event as CustomEvent).detail), stop);
}

const waiting = new Map<number, (outcome: { result?: unknown; error?: string }) => void>();
const CRASHED = "The engine could not be started. Reload, or try a newer browser.";
let worker: Worker | undefined;
let started: Promise<void> | undefined;
let calls = 0;

function post<Name extends keyof Calls>(name: Name, ...given: Parameters<Calls[Name]>) {
  return new Promise<Awaited<ReturnType<Calls[Name]>>>((resolve, reject) => {
    waiting.set(++calls, ({ result, error }) =>
      error ? reject(new Error(error)) : resolve(result as never),
    );
    worker?.postMessage({ call: calls, name, given });
  });
}

export function startEngine() {
  if (started) return started;
  worker = new Worker(start.worker, { type: "module" });
  worker.onerror = () => waiting.get(1)?.({ error: CRASHED });
  worker.onmessage = ({ data }) => {
    if (!data.call) return news.dispatchEvent(new CustomEvent("news", { detail: data }));
    waiting.get(data.call)?.(data);
    return waiting.delete(data.call);
  };
  started = post("start", start);
  return started;
}

export const engine: typeof post = (name, ...given) =>
  startEngine().then(() => post(name, ...given)) as never;

const answerTo = (role: Role, message: { id?: string }) =>
  engine("receive", role, message).catch((error: Error): Reply => ({ id: message.id, error: error.message }));

const screenOf = (id: string) => new BroadcastChannel(`hqwidgets screen ${id}`);

/** Opens a campaign from a seat. The Narrator's also serves the shared screen, until it is stopped. */
export async function connect(id: string, role: Role, stop: AbortController) {
  const screen = screenOf(id);
  let channel: Channel | undefined;
  let view: unknown;
  hear(({ views = {}, gone }) => {
    view = gone ? { refused: gone } : views[role] ? JSON.parse(views[role]) : view;
    if (gone || views[role]) channel?.update({ view });
    if (role === "narrator" && views.screen) screen.postMessage({ view: views.screen });
  }, stop);
  const home = await engine("open", id, role);
  const send = async (message: object) => channel?.receive(await answerTo(role, message));
  channel = new Channel((message) => stop.signal.aborted || send(message), slotFor(home, false));
  channel.view = view;
  channel.resume();
  if (role === "narrator") {
    const serve = async ({ data: { hello, message } }: MessageEvent) => {
      if (hello) engine("seat", "screen");
      if (message) screen.postMessage({ reply: await answerTo("screen", message) });
    };
    screen.addEventListener("message", serve, stop);
    screen.postMessage({ here: true });
    const leave = () => screen.postMessage({ left: true });
    addEventListener("pagehide", leave, stop);
    stop.signal.addEventListener("abort", leave);
  }
  return channel;
}

const ALONE = "Waiting for the Narrator’s window. Keep this campaign open there.";

/** The shared screen starts no engine and reads no storage. It has only what it is sent. */
export function connectScreen(id: string) {
  const narrator = screenOf(id);
  const channel = new Channel((message) => narrator.postMessage({ message }), "");
  const knock = () => narrator.postMessage({ hello: true });
  narrator.onmessage = ({ data: { view, reply, here, left } }) => {
    if (here || left) knock(); // another tab of the Narrator's may still be there
    if (left) channel.update({ trouble: ALONE });
    if (reply) channel.receive(reply);
    if (view && channel.trouble) channel.resend();
    if (view) channel.update({ view: JSON.parse(view), trouble: "" });
  };
  channel.trouble = ALONE;
  knock();
  return channel;
}

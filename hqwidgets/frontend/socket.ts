/** A served page's line to its kernel, which comes back by itself after any fault. */
import { Line, type Reply } from "./link";

// As in server/handlers.py.
const FAREWELLS: Record<number, string> = {
  4003: "This link no longer has a seat at the table. Ask the Narrator for a new one.",
  4009: "This seat is open in too many places. Reload to use it here.",
};
const SILENCE_MS = 7_000; // the server speaks every two seconds
const RECONNECTING = "Reconnecting… Nothing is saved until this goes away.";

export function connect(firstView: unknown): Line {
  let socket: WebSocket | undefined;
  let seated = false;
  let failures = 0;
  let watchdog = 0;
  const line = new Line((message) => seated && socket?.send(JSON.stringify(message)));
  line.view = firstView;

  function drop() {
    clearTimeout(watchdog);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = undefined;
    seated = false;
  }

  function farewell(code: number) {
    drop();
    line.update({ view: { refused: FAREWELLS[code] }, trouble: "" });
  }

  function retry() {
    drop();
    line.update({ trouble: RECONNECTING });
    watchdog = setTimeout(open, Math.min(2_000, 100 * 2 ** failures++));
  }

  function expectNews() {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENCE_MS);
  }

  function open() {
    const mine = new WebSocket(`${location.origin.replace("http", "ws")}/seat${location.search}`);
    socket = mine;
    expectNews();
    mine.onmessage = (event) => {
      const news: Reply & { view?: unknown } = JSON.parse(event.data);
      expectNews();
      if (!news.view) return line.receive(news);
      const arriving = !seated;
      seated = true;
      failures = 0;
      if (arriving) line.resend();
      line.update({ view: news.view, trouble: "" });
      document.body.dataset.seated = "";
    };
    mine.onclose = async ({ code }) => {
      if (FAREWELLS[code]) return farewell(code);
      if (code === 1009) line.refuseAll("That is too large to send.");
      retry();
      // A refused handshake looks like a dead server, so ask which it was.
      const page = failures > 1 && (await fetch(location.href).catch(() => null));
      if (page && page.status === 403) farewell(4003);
    };
  }

  open();
  setTimeout(() => seated || !socket || line.trouble || line.update({ trouble: "Taking your seat…" }), 1_500);
  addEventListener("offline", () => socket && retry());
  return line;
}

/** A served page's channel to the table, which comes back by itself after any fault. */
import { Channel, type Reply } from "./link";

// As in server/venue.py.
const FAREWELLS: Record<number, string> = {
  4003: "This link has no seat at the table just now. The Narrator can bring it back, or give you a new one.",
  4004: "Another campaign is open now. Use its link, or wait here until the Narrator goes on with this one.",
  4009: "This seat is open in too many places. Reload to use it here.",
  4013: "As many people are learning on this link as it can take. Reload in a while.",
};
const [NO_SEAT, ANOTHER_CAMPAIGN] = [4003, 4004];
const SILENCE_MS = 7_000; // the server speaks every two seconds
const RECONNECTING = "Reconnecting… What you do is kept, and sent once this goes away.";

export function connect(firstView: unknown, slot: string): Channel {
  let socket: WebSocket | undefined;
  let seated = false;
  let failures = 0;
  let watchdog = 0;
  let heard = 0;
  const channel = new Channel((message) => seated && socket?.send(JSON.stringify(message)), slot);
  channel.resume();
  channel.view = firstView;

  function drop() {
    clearTimeout(watchdog);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = undefined;
    seated = false;
  }

  function farewell(code: number) {
    drop();
    channel.update({ view: { refused: FAREWELLS[code] }, trouble: "" });
    if (code === NO_SEAT || code === ANOTHER_CAMPAIGN) watchdog = setTimeout(knock, 2_000);
  }

  /** Reconnects once the link works again, as it will if its hero or campaign is brought back. */
  async function knock() {
    const page = await fetch(location.href).catch(() => null);
    if (page?.ok) open();
    else watchdog = setTimeout(knock, 2_000);
  }

  function retry() {
    drop();
    channel.update({ trouble: RECONNECTING });
    watchdog = setTimeout(open, Math.min(2_000, 100 * 2 ** failures++));
  }

  function expectNews() {
    heard = Date.now();
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENCE_MS);
  }

  /** A sleeping phone's timers stand still, so it would wake to show an old table as if it were live. */
  function wake() {
    if (!socket || document.hidden || Date.now() - heard < SILENCE_MS) return;
    drop();
    channel.update({ trouble: RECONNECTING });
    open();
  }

  function open() {
    const mine = new WebSocket(new URL(`seat${location.search}`, location.href.replace("http", "ws")));
    socket = mine;
    expectNews();
    mine.onmessage = (event) => {
      const news: Reply & { view?: unknown } = JSON.parse(event.data);
      expectNews();
      if (!news.view) return channel.receive(news);
      const arriving = !seated;
      seated = true;
      failures = 0;
      if (arriving) channel.resend();
      channel.update({ view: news.view, trouble: "" });
      document.body.dataset.seated = "";
    };
    mine.onclose = async ({ code }) => {
      if (FAREWELLS[code]) return farewell(code);
      if (code === 1009) channel.refuseAll("That is too large to send.");
      retry();
      // A refused handshake looks like a dead server, so ask which it was.
      const page = failures > 1 && (await fetch(location.href).catch(() => null));
      if (page && page.status === 403)
        farewell(page.headers.has("Hqwidgets-Elsewhere") ? ANOTHER_CAMPAIGN : NO_SEAT);
    };
  }

  open();
  setTimeout(
    () => seated || !socket || channel.trouble || channel.update({ trouble: "Taking your seat…" }),
    1_500,
  );
  addEventListener("offline", () => socket && retry());
  document.addEventListener("visibilitychange", wake);
  return channel;
}

/** Brings a served notebook back after a sleep or a restart. Voila's own page would go stale in silence. */

interface Kernel {
  connectionStatus: string;
  requestKernelInfo(): Promise<unknown>;
}

const BEAT_MS = 2_000;
const SLEPT_MS = 10_000;
const PATIENCE_MS = 5_000;
const STUCK_MS = 20_000;
const OPENED_ELSEWHERE = 410; // as in server/notebooks.py

const { hqwidgetsKernel: route = "" } = document.body.dataset;
const banner = document.getElementById("hq-trouble") as HTMLElement;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const kernel = () =>
  (globalThis as { jupyterapp?: { widgetManager?: { kernel?: Kernel } } }).jupyterapp?.widgetManager?.kernel;

async function watch() {
  let [connected, lost, lastBeat] = [false, false, Date.now()];
  const opened = Date.now();
  for (;;) {
    await pause(BEAT_MS);
    const status = kernel()?.connectionStatus;
    // A sleeping phone's socket can die without its knowing, so after a gap the kernel has to answer.
    if (connected && Date.now() - lastBeat > SLEPT_MS)
      lost ||= !(await Promise.race([kernel()?.requestKernelInfo(), pause(PATIENCE_MS)]).catch(() => null));
    lost ||= connected && status !== "connected";
    connected ||= status === "connected";
    // Voila gives a kernel a fixed time to send its widgets, which a crowd arriving at once can overrun.
    lost ||= Date.now() - opened < STUCK_MS && /model not found/.test(document.body.textContent);
    const answer = await Promise.race([
      fetch(route, { cache: "no-store" }).catch(() => null),
      pause(PATIENCE_MS),
    ]);
    lastBeat = Date.now();
    if (!(answer instanceof Response) || answer.status >= 500) {
      banner.textContent = "Reconnecting… What you do is kept, and sent once this goes away.";
    } else if (answer.status === OPENED_ELSEWHERE) {
      banner.textContent = "This seat is open in too many places. Reload to use it here.";
      return;
    } else if (lost || !answer.ok) {
      return location.reload(); // what was missed cannot be asked for again, but the campaign holds it all
    } else {
      banner.textContent = "";
    }
  }
}

watch();

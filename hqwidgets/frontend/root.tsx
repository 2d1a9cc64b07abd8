import { type ComponentType, render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LinkContext, ViewContext } from "./context";
import { useKeyboard } from "./keyboard";
import { Line, type Reply } from "./link";
import type { View } from "./view";

function useDark() {
  const [device] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const isDark = () => {
    const { jpThemeLight, theme } = document.body.dataset; // JupyterLab's, and marimo's
    return jpThemeLight ? jpThemeLight === "false" : theme ? theme === "dark" : device.matches;
  };
  const [dark, setDark] = useState(isDark);
  useEffect(() => {
    const follow = () => setDark(isDark());
    const observer = new MutationObserver(follow);
    observer.observe(document.body, { attributes: true });
    device.addEventListener("change", follow);
    return () => {
      observer.disconnect();
      device.removeEventListener("change", follow);
    };
  }, []);
  return dark;
}

/** A popover, so that it shows above an open dialog too. */
function Refusal({ line }: { line: Line }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.showPopover?.();
    const timer = setTimeout(() => line.update({ error: "" }), 12_000);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div ref={box} class="toast" role="alert" popover="manual">
      <span>{line.error}</span>
      <button type="button" class="quiet" aria-label="Dismiss" onClick={() => line.update({ error: "" })}>
        ✕
      </button>
    </div>
  );
}

function Root({ line, Content, page }: { line: Line; Content: ComponentType; page: boolean }) {
  const root = useRef<HTMLDivElement>(null);
  useKeyboard(root, page);
  const view = line.view as (View & { refused?: string }) | null;
  return (
    <div ref={root} class="hq" data-theme={useDark() ? "dark" : "light"} data-lm-suppress-shortcuts>
      {line.trouble && (
        <p class="banner" role="status">
          {line.trouble}
        </p>
      )}
      <LinkContext.Provider value={line}>
        <ViewContext.Provider value={view as View}>
          {view?.refused ? <p class="hq-notice">{view.refused}</p> : <Content />}
        </ViewContext.Provider>
      </LinkContext.Provider>
      {line.error && <Refusal key={line.error} line={line} />}
    </div>
  );
}

/** Draws `Content` into an element, and again at every change of the line. */
export function mount(element: HTMLElement, line: Line, Content: ComponentType, page = false) {
  line.onChange = () => render(<Root line={line} Content={Content} page={page} />, element);
  line.onChange();
}

interface Model {
  get(trait: "_view"): string;
  send(message: unknown): void;
  on(event: string, listener: (message: Reply) => void): void;
  off(event: string, listener: (message: Reply) => void): void;
}

const NUDGES_MS = [8, 16, 24, 32, 40];
const PATIENCE_MS = 3_000;
const NO_ANSWER = "Waiting for Python… If its kernel was restarted, run this cell again.";

/** An anywidget module that draws `Content`. */
export const widget = (Content: ComponentType) => ({
  render({ model, el }: { model: Model; el: HTMLElement }) {
    let patience = 0;
    const line = new Line((message) => {
      patience ||= setTimeout(() => line.update({ trouble: NO_ANSWER }), PATIENCE_MS);
      model.send(message);
      // Jupyter servers hold a reply back until their last packet is acknowledged, which an idle browser
      // puts off for 40 ms. An empty message, which Python ignores, carries that acknowledgement.
      for (const delay of NUDGES_MS) setTimeout(() => line.waiting && model.send({}), delay);
    });
    const follow = () => line.update({ view: JSON.parse(model.get("_view")) });
    const receive = (reply: Reply) => {
      clearTimeout(patience);
      patience = 0;
      line.receive(reply);
      if (line.trouble) line.update({ trouble: "" });
    };
    model.on("change:_view", follow);
    model.on("msg:custom", receive);
    el.classList.add("hq-host");
    follow();
    mount(el, line, Content);
    return () => {
      model.off("change:_view", follow);
      model.off("msg:custom", receive);
      line.onChange = () => {};
      render(null, el);
    };
  },
});

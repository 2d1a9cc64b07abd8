import { type ComponentType, Fragment, render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LinkContext, ViewContext } from "./context";
import { useKeyboard } from "./keyboard";
import type { Channel } from "./link";
import { Notices } from "./notices";
import { plural } from "./parts/words";
import { untranslated, watchForTranslation } from "./translation";
import type { View } from "./wire";

function useDark() {
  const [device] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const isDark = () => {
    const { jpThemeLight, theme, voila } = document.body.dataset; // JupyterLab's, and marimo's
    if (voila && device.matches) return true; // Voila is light unless told, whatever the device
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
function Toast({ words, refusal, onGone }: { words: string; refusal?: boolean; onGone(): void }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.showPopover?.();
    const timer = setTimeout(onGone, refusal ? 12_000 : 6_000);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div
      ref={box}
      class={`toast ${refusal ? "" : "passing"}`}
      role={refusal ? "alert" : "status"}
      popover="manual"
    >
      <span>{words}</span>
      {refusal && (
        <button type="button" class="quiet" aria-label="Dismiss" onClick={onGone}>
          ✕
        </button>
      )}
    </div>
  );
}

const mounted = new Set<Channel>();

/** Of a notebook's widgets for one seat, only the first shows its notices. */
function speaksForSeat(channel: Channel) {
  const seatOf = ({ slot, view }: Channel) => slot || JSON.stringify((view as View | null)?.seat);
  return [...mounted].find((each) => !each.disabled && seatOf(each) === seatOf(channel)) === channel;
}

function Root({ channel, Content, page }: { channel: Channel; Content: ComponentType; page: boolean }) {
  const root = useRef<HTMLDivElement>(null);
  useKeyboard(root, page);
  const view = channel.view as (View & { refused?: string }) | null;
  const { error, news, queued } = channel;
  const waiting = channel.trouble && queued.length ? ` ${plural(queued.length, "tap")} waiting.` : "";
  const Frame = page ? Fragment : "fieldset";
  const trouble = channel.trouble || view?.trouble;
  return (
    <div ref={root} class="hq" tabIndex={page ? undefined : -1} data-theme={useDark() ? "dark" : "light"}>
      {trouble && (
        <p class="banner" role="status">
          {trouble}
          {waiting}
        </p>
      )}
      {speaksForSeat(channel) && <Notices channel={channel} />}
      <Frame {...(page ? {} : { class: "whole", role: "none", disabled: channel.disabled })}>
        <div class="hq-content">
          <LinkContext.Provider value={channel}>
            <ViewContext.Provider value={view as View}>
              {view?.refused ? <p class="hq-notice">{view.refused}</p> : view && <Content />}
            </ViewContext.Provider>
          </LinkContext.Provider>
        </div>
      </Frame>
      {error && <Toast key={error} refusal words={error} onGone={() => channel.update({ error: "" })} />}
      {!error && news && <Toast key={news} words={news} onGone={() => channel.say("")} />}
    </div>
  );
}

/** Draws `Content` into an element, and again at every change of the channel. */
export function mount(element: HTMLElement, channel: Channel, Content: ComponentType, page = false) {
  watchForTranslation(element);
  mounted.add(channel);
  channel.onChange = () =>
    untranslated(() => render(<Root channel={channel} Content={Content} page={page} />, element));
  channel.onChange();
}

export function unmount(element: HTMLElement, channel: Channel) {
  channel.onChange = () => {};
  mounted.delete(channel);
  for (const each of mounted) each.onChange();
  untranslated(() => render(null, element));
}

/** The carrier for a notebook: views come down in a trait, and messages go up in its comm. */
import type { ComponentType } from "preact";
import { TraitsContext } from "./context";
import { slotFor } from "./device";
import { Channel, type Reply } from "./link";
import { mount, unmount } from "./root";
import { hasServer } from "./served";

export interface Model {
  get(trait: string): string;
  widget_manager: { get_model(id: string): Promise<Model> };
  set(trait: string, value: unknown): void;
  save_changes(): void;
  send(message: unknown): void;
  on(event: string, listener: (message: Reply) => void): void;
  off(event: string, listener: (message: Reply) => void): void;
}

const DRAWN_TRAITS = ["_chosen", "disabled", "name", "session"];
const NUDGES_MS = [8, 16, 24, 32, 40];
const PATIENCE_MS = 3_000;
const NO_ANSWER = "Waiting for Python… If its kernel was restarted, run this cell again.";

/** Draws `Content` as a notebook widget, and gives the way to stop. */
export function showWidget(model: Model, el: HTMLElement, Content: ComponentType) {
  let patience = 0;
  const channel = new Channel(
    (message) => {
      // Only a tap warns, since a saved notebook that is merely read has no kernel to answer questions.
      if ("do" in message) patience ||= setTimeout(() => channel.update({ trouble: NO_ANSWER }), PATIENCE_MS);
      model.send(message);
      // Jupyter servers hold a reply back until their last packet is acknowledged, which an idle browser
      // puts off for 40 ms. An empty message, which Python ignores, carries that acknowledgement.
      for (const delay of hasServer() ? [] : NUDGES_MS)
        setTimeout(() => channel.waiting && model.send({}), delay);
    },
    slotFor(model.get("_home"), false),
  );
  const follow = () => channel.update({ view: JSON.parse(model.get("_view")) });
  const receive = (reply: Reply) => {
    clearTimeout(patience);
    patience = 0;
    channel.receive(reply);
    if (channel.trouble) channel.update({ trouble: "" });
  };
  const set = (trait: string, value: unknown) => {
    model.set(trait, value);
    model.save_changes();
  };
  const redraw = () => channel.update({ disabled: Boolean(model.get("disabled")) });
  const listeners = Object.entries({
    "change:_view": follow,
    "change:_news": () => set("_heard", model.get("_news")),
    "msg:custom": receive,
    ...Object.fromEntries(DRAWN_TRAITS.map((trait) => [`change:${trait}`, redraw])),
  });
  const WithTraits = () => (
    <TraitsContext.Provider value={{ get: (trait) => model.get(trait), set }}>
      <Content />
    </TraitsContext.Provider>
  );
  for (const [event, listener] of listeners) model.on(event, listener);
  el.classList.add("hq-host");
  const hiding = Object.assign(document.createElement("style"), {
    textContent: `.${model.get("_still")} { display: none }`,
  });
  document.head.append(hiding);
  follow();
  redraw();
  mount(el, channel, WithTraits);
  if (!channel.disabled) channel.resume();
  return () => {
    for (const [event, listener] of listeners) model.off(event, listener);
    hiding.remove();
    unmount(el, channel);
  };
}

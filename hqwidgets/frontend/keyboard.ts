import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

const FIELD = "input:not([type=checkbox], [type=range], [type=file]), textarea";
const NEXT_STEPS = [".prompt .primary:enabled", ".prompt button:enabled", ".bout button:enabled"];
const REAL_DIE = ".real input";
/** What one roll's controls stand in, where a contest has several rolls open at once. */
export const pairingOf = (control?: Element | null) =>
  control?.closest<HTMLElement>(".pairing") ?? control?.closest<HTMLElement>(".prompt");
const ROLL = "[aria-keyshortcuts=r]";
const TYPED_STEPS = ["[aria-keyshortcuts=p]:enabled", REAL_DIE];

/** Where the keyboard is in relation to a text field, which decides what a letter outside one means. */
type Typing = "no" | "in a field" | "tabbed out" | "astray";

const KEPT = "data-lm-suppress-shortcuts";
const UNDO = '[aria-keyshortcuts="Control+z"]';
/** Kept even while their buttons are away, or one pressed a moment late would retype or delete the cell. */
const OUR_LETTERS = /^[acdefghjnprswx123/ ]$/i;

/** Moves the focus, and scrolls only to a control that is hidden: a pinned one would drag the page to its end. */
function focusOn(control: HTMLElement) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const inFront = (control.getRootNode() as Document).elementFromPoint(left + width / 2, top + height / 2);
  control.focus({ preventScroll: control.contains(inFront) });
}

/** Whether a key is kept from the notebook around a widget. */
function isOurs(
  { key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent,
  target: Element,
  typing: Typing,
  widget: Element,
) {
  const inField = target.matches(`${FIELD}, select, [type=range]`) || Boolean(target.closest("dialog"));
  if (ctrlKey || metaKey || altKey)
    return inField ? /^[aczvxy]$/i.test(key) : /^z$/i.test(key) && Boolean(widget.querySelector(UNDO));
  if (key === "Enter") return !shiftKey || target.matches("textarea");
  return inField || OUR_LETTERS.test(key) || (typing !== "no" && [...key].length === 1);
}

/**
 * Shortcuts are declared on their buttons, and focus moves on when the focused control goes away.
 *
 * Someone who types on after a field has gone, or after Tab has left it, is still writing. So their letters
 * and spaces do nothing, until Enter, Escape, another Tab or a tap shows that they have looked up.
 */
export function useKeyboard(root: RefObject<HTMLElement | null>, wholePage: boolean) {
  useEffect(() => {
    const element = root.current;
    if (!element) return;
    let byKeyboard = false;
    let typing: Typing = "no";
    let focused: Element | null = null;
    let pairing: HTMLElement | null | undefined; // the one that has the focus
    let realDice = false; // whether the last roll was typed, so that Enter never rolls in place of the next

    const shortcutFor = ({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent) => {
      const keys = [(ctrlKey || metaKey) && (shiftKey ? "Control+Shift" : "Control"), key.toLowerCase()];
      const scope = element.querySelector("dialog[open]") ?? element;
      const shortcut = CSS.escape(keys.filter(Boolean).join("+"));
      const all = [
        ...scope.querySelectorAll<HTMLElement>(`[aria-keyshortcuts="${shortcut}"]:not(:disabled)`),
      ];
      const own = all.find((each) => pairing?.contains(each));
      // A key that could be meant for another hero only moves the focus there, and pressing it again acts.
      const sure =
        own ||
        !pairingOf(all[0]) ||
        (all.length === 1 && !(pairing?.isConnected && pairing.matches(".pairing")));
      return { control: own ?? all[0], sure };
    };
    const onKey = (event: KeyboardEvent) => {
      const target = event.composedPath()[0] as Element;
      const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
      const letter = plain && [...event.key].length === 1;
      [byKeyboard, focused] = [true, target];
      if (target.hasAttribute(KEPT)) event.stopPropagation();
      if (event.key === "Enter" && !target.matches("textarea")) typing = "no";
      else if (event.key === "Escape") typing = "no";
      else if (event.key === "Tab") typing = typing === "in a field" ? "tabbed out" : "no";
      else if (letter && target.matches(FIELD)) typing = "in a field";
      else if (event.key === " " && typing === "tabbed out") typing = "no";
      else if (letter && typing !== "no") {
        typing = "astray";
        return event.preventDefault();
      }
      if (target.matches(`${FIELD}, select`) || event.altKey || event.repeat) return;
      const { control, sure } = shortcutFor(event);
      if (!control) return;
      event.preventDefault();
      focusOn(control);
      if (sure) control.click();
    };
    const onPointer = () => {
      [byKeyboard, typing] = [false, "no"];
    };
    const onFocus = (event: FocusEvent) => {
      focused = event.target as Element;
      pairing = pairingOf(focused);
      if (focused.matches(REAL_DIE)) realDice = true;
      else if (focused.matches(ROLL)) realDice = false;
    };
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected || document.activeElement !== document.body) return;
      if (focused.matches(FIELD) && !byKeyboard) typing = "astray"; // they had just tapped it, to type
      const steps = byKeyboard && typing === "no" ? [...(realDice ? TYPED_STEPS : []), ...NEXT_STEPS] : [];
      const own = pairing?.isConnected && pairing.matches(".pairing") ? pairing : null;
      const next =
        steps.map((each) => (own ?? element).querySelector<HTMLElement>(each)).find(Boolean) ??
        (steps.length ? own : null);
      // Left on the body, the next key would go to the notebook instead of the widget.
      if (next) focusOn(next);
      else if (!wholePage) element.focus({ preventScroll: true });
      else focused = null;
    });

    // Notebook 7 hears a key before any widget does, so the mark that it heeds is set earlier still.
    const claim = (event: KeyboardEvent) => {
      const path = event.composedPath();
      const target = path[0] as Element;
      if (path.includes(element)) target.toggleAttribute(KEPT, isOurs(event, target, typing, element));
    };

    const stop = new AbortController();
    if (!wholePage) addEventListener("keydown", claim, { capture: true, signal: stop.signal });
    const listening = wholePage ? document.documentElement : element;
    listening.addEventListener("keydown", onKey, stop);
    listening.addEventListener("pointerdown", onPointer, stop);
    element.addEventListener("focusin", onFocus, stop);
    observer.observe(element, { childList: true, subtree: true });
    return () => {
      stop.abort();
      observer.disconnect();
    };
  }, []);
}

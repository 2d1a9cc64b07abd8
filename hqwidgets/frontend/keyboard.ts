import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** Shortcuts are declared on their buttons, and focus moves on when the focused control goes away. */
export function useKeyboard(root: RefObject<HTMLElement | null>, wholePage: boolean) {
  useEffect(() => {
    const element = root.current;
    if (!element) return;
    let byKeyboard = false;
    let focused: Element | null = null;

    const onKey = (event: KeyboardEvent) => {
      const target = event.composedPath()[0] as Element;
      byKeyboard = true;
      focused = target;
      const typing = target.matches("input:not([type=checkbox]), textarea, select");
      if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      const scope = element.querySelector("dialog[open]") ?? element;
      const shortcut = `[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]:not(:disabled)`;
      const control = scope.querySelector<HTMLElement>(shortcut);
      if (!control) return;
      event.preventDefault();
      control.focus();
      control.click();
    };
    const onPointer = () => {
      byKeyboard = false;
    };
    const onFocus = (event: FocusEvent) => {
      focused = event.target as Element;
    };
    const observer = new MutationObserver(() => {
      if (!byKeyboard || focused?.isConnected || document.activeElement !== document.body) return;
      const next = [".prompt .primary:enabled", ".prompt button:enabled", ".bout button:enabled"];
      next
        .map((each) => element.querySelector<HTMLElement>(each))
        .find(Boolean)
        ?.focus();
    });

    const stop = new AbortController();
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

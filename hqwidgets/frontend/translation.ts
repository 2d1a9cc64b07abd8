/**
 * A browser translates a page by swapping its text nodes for elements. Preact would go on writing to the
 * nodes that it made, so they are put back before it draws, and the browser then translates them afresh.
 */
import { options } from "preact";

const swaps: MutationRecord[] = [];
const isSwap = ({ addedNodes, removedNodes }: MutationRecord) =>
  addedNodes[0]?.nodeName === "FONT" || removedNodes[0]?.nodeType === Node.TEXT_NODE;
const observer = new MutationObserver((records) => swaps.push(...records.filter(isSwap)));

export const watchForTranslation = (element: HTMLElement) =>
  observer.observe(element, { childList: true, subtree: true });

/** Draws with the page's own text in place. */
export function untranslated(draw: () => void) {
  for (const swap of [...swaps.splice(0), ...observer.takeRecords().filter(isSwap)].reverse()) {
    for (const node of swap.addedNodes) node.parentNode?.removeChild(node);
    const before = swap.nextSibling?.parentNode === swap.target ? swap.nextSibling : null;
    for (const node of swap.removedNodes) swap.target.insertBefore(node, before);
  }
  draw();
  observer.takeRecords(); // Preact's own changes
}

options.debounceRendering = (draw) => queueMicrotask(() => untranslated(draw));

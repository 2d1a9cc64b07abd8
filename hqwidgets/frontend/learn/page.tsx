import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../parts/controls";

interface Props {
  title: string;
  /** Changes when there is something new to read from the top. */
  turn?: unknown;
  onLeave?(): void;
  status?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame around a lesson or a kind of practice. */
export function Page({ title, turn, onLeave, status, children }: Props) {
  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Only after a tap of the learner's: a notebook must not jump to a lesson as it loads.
    if (!top.current?.closest(".learn[data-begun]")) return;
    top.current.focus({ preventScroll: true });
    top.current.scrollIntoView({ block: "nearest" });
  }, [title, turn]);
  return (
    <div class="stack roomy">
      <div ref={top} class="row nowrap learn-top" tabIndex={-1}>
        {onLeave && (
          <Button label="Back to all lessons" onTap={onLeave}>
            ‹ All
          </Button>
        )}
        <span class="eyebrow grow">{title}</span>
        {status}
      </div>
      {children}
    </div>
  );
}

/** News that is brought into view as it appears, since on a phone it may be below the board. */
export function Notice({ tone, children }: { tone: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current?.closest(".learn[data-begun]")) box.current.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={box} class={`verdict stack ${tone}`}>
      {children}
    </div>
  );
}

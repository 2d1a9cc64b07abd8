import { useLink, useView } from "../context";
import { Button } from "./controls";

/** With `spelt` there is room to write what Undo will take back beside it. Elsewhere it shows on hover or focus. */
export function UndoRedo({ spelt }: { spelt?: boolean }) {
  const link = useLink();
  const { undo, redo } = useView().narrator ?? {};
  const travel = async (way: "undo" | "redo", id?: number) => {
    const done = await link.do(way, { id });
    if (done?.result) link.say(`${way === "undo" ? "Undone" : "Redone"}: ${done.result}`);
  };
  return (
    <div class={`row nowrap history ${spelt ? "spelt" : ""}`}>
      <Button
        counted
        shortcut="Control+z"
        disabled={!undo}
        title={undo?.label}
        label="Undo"
        onTap={() => travel("undo", undo?.id)}
      >
        ↶<span class="if-room"> Undo</span>
      </Button>
      <Button
        counted
        shortcut="Control+Shift+z"
        disabled={!redo}
        title={redo?.label}
        label="Redo"
        onTap={() => travel("redo", redo?.id)}
      >
        ↷
      </Button>
      {undo && <span class="muted small last-step-made" data-label={undo.label} />}
    </div>
  );
}

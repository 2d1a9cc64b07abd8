import { useLink, useView } from "../context";
import { Button } from "./controls";

/** What Undo will take back shows on hover or focus. */
export function UndoRedo({ exact = false }: { exact?: boolean }) {
  const link = useLink();
  const { undo, redo } = useView().narrator ?? {};
  const travel = async (way: "undo" | "redo", id?: number) => {
    const done = await link.do(way, { id, exact });
    if (done?.result) link.say(`${way === "undo" ? "Undone" : "Redone"}: ${done.result}`);
  };
  return (
    <div class="row nowrap history">
      <Button
        repeats
        shortcut="Control+z"
        disabled={!undo}
        title={undo?.label}
        label="Undo"
        onTap={() => travel("undo", undo?.id)}
      >
        ↶<span class="if-room"> Undo</span>
      </Button>
      <Button
        repeats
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

/** For a widget by itself: it is there only while the last step is one on what that widget shows. */
export function LoneUndo() {
  const { undo, redo } = useView().narrator ?? {};
  return undo || redo ? <UndoRedo exact /> : null;
}

import { useLink, useView } from "../context";
import { Button } from "./controls";

export function UndoRedo() {
  const link = useLink();
  const { undo, redo } = useView().narrator ?? {};
  return (
    <div class="row nowrap">
      <Button
        shortcut="u"
        disabled={!undo}
        title={undo?.label}
        label="Undo"
        onTap={() => link.do("undo", { id: undo?.id })}
      >
        ↶<span class="if-room"> Undo</span>
      </Button>
      <Button
        shortcut="y"
        disabled={!redo}
        title={redo?.label}
        label="Redo"
        onTap={() => link.do("redo", { id: redo?.id })}
      >
        ↷
      </Button>
    </div>
  );
}

import { NarratorsBoard } from "../contest/bout";
import { UndoRedo } from "../parts/undo";
import { widget } from "../root";

export default widget(() => (
  <div class="main narrow stack">
    <NarratorsBoard />
    <UndoRedo spelt />
  </div>
));

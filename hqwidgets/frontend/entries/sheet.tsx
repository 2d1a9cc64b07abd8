import { useView } from "../context";
import { UndoRedo } from "../parts/undo";
import { widget } from "../root";
import { CharacterSheet } from "../sheet/sheet";

export default widget(() => {
  const [sheet] = useView().sheets;
  return (
    <div class="main stack">
      {sheet ? <CharacterSheet sheet={sheet} /> : <p class="card">This character has left the campaign.</p>}
      <UndoRedo spelt />
    </div>
  );
});

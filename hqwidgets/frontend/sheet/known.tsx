import { Portrait } from "../parts/pictures";
import type { FaceView } from "../wire";

/** Someone in the cast, as the players know them. */
export function Known({ sheet }: { sheet: FaceView }) {
  return (
    <div class="row nowrap known">
      <Portrait of={sheet} />
      <div class="grow">
        <h3 class="name">{sheet.name}</h3>
        <p class="muted prose">{sheet.description}</p>
      </div>
    </div>
  );
}

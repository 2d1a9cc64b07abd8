import { SeatsPage } from "../dashboard/seat";
import { Learn } from "../learn/learn";
import { keepDraftsOnDevice } from "../parts/memory";
import { mount } from "../root";
import { connect } from "../socket";
import type { View } from "../wire";

const Course = () => (
  <main class="main">
    <h1 class="sr">Learn the rules</h1>
    <Learn />
  </main>
);

const start: { view: View; learning: boolean } = JSON.parse(
  document.getElementById("start")?.textContent ?? "",
);
keepDraftsOnDevice(start.view);
mount(
  document.getElementById("root") as HTMLElement,
  connect(start.view),
  start.learning ? Course : SeatsPage,
  true,
);

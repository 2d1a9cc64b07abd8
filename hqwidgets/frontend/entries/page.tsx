import { SeatsPage } from "../dashboard/seat";
import { slotFor } from "../device";
import { Learn } from "../learn/learn";
import { Organiser } from "../learn/organiser";
import { mount } from "../root";
import { connect } from "../socket";
import type { View } from "../wire";

const Course = () => (
  <main class="main">
    <h1 class="sr">Learn the rules</h1>
    {start.view.seat.role === "narrator" ? <Organiser /> : <Learn />}
  </main>
);

const start: { view: View; learning: boolean; home: string } = JSON.parse(
  document.getElementById("start")?.textContent ?? "",
);

mount(
  document.getElementById("root") as HTMLElement,
  connect(start.view, slotFor(start.home, true)),
  start.learning ? Course : SeatsPage,
  true,
);

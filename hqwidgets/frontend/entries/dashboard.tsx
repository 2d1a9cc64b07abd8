import { Narrator } from "../dashboard/narrator";
import { widget } from "../root";

export default widget(Narrator);

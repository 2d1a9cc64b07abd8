import { Explorer } from "../explorer/explorer";
import { widget } from "../root";

export default widget(Explorer);

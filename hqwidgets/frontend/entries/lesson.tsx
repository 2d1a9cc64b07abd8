import { Learn } from "../learn/learn";
import { widget } from "../root";

export default widget(() => (
  <div class="main">
    <Learn />
  </div>
));

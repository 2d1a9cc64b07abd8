import { useView } from "../context";
import { Narrator } from "./narrator";
import { Player } from "./player";
import { Screen } from "./screen";

/** The whole page of whichever seat the view is for. */
export function SeatsPage() {
  const Page = { narrator: Narrator, player: Player, screen: Screen }[useView().seat.role];
  return <Page />;
}

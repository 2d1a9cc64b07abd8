import { useContext } from "preact/hooks";
import { useIsNarrator, useLink } from "../context";
import { Button } from "../parts/controls";
import { allSaved } from "../parts/field";
import { BoutContext } from "./moves";

/** The Narrator's one tap for every pairing. It is offered while `count` of them, at least two, are due. */
export function AllAtOnce({ verb, count }: { verb: "roll" | "pass"; count: number }) {
  const [link, narrator, { key, contest }] = [useLink(), useIsNarrator(), useContext(BoutContext)];
  if (!narrator || count < 2) return null;
  const all = async () =>
    (await allSaved()) && link.do("move_all", { bout: key, verb, revision: contest?.revision });
  return (
    <Button class="primary big" shortcut={verb === "roll" ? "g" : "s"} onTap={all}>
      {verb === "roll" ? "Roll all" : "Let all stand"}
    </Button>
  );
}

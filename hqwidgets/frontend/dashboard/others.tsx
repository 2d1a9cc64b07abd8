/** The cast as a player knows it. */

import { useAnswer, useView } from "../context";
import { More } from "../parts/controls";
import { DraftScope } from "../parts/memory";
import { STANDINGS } from "../parts/words";
import { usePlaysAims } from "../sheet/aims";
import { Known } from "../sheet/known";
import { CharacterSheet } from "../sheet/sheet";
import { Party } from "./party";

export function KnownCast() {
  const aims = usePlaysAims();
  const { value: others = [] } = useAnswer("others", {}, useView().faces_revision);
  return (
    <div class="narrow stack">
      <h2 class="eyebrow">Heroes</h2>
      <div class="cards">
        <Party />
      </div>
      {STANDINGS.map(({ standing, heading }) => {
        const members = others.filter((each) => each.standing === standing);
        return (
          members.length > 0 && [
            <h2 key={heading} class="eyebrow">
              {heading}
            </h2>,
            ...members.map((each) => (
              <div key={each.name} class="card stack">
                <Known sheet={each} />
                {each.count > 0 && (
                  <More summary={aims ? "Its resources" : "Its abilities"}>
                    <DraftScope.Provider value={null}>
                      <CharacterSheet sheet={each} bare />
                    </DraftScope.Provider>
                  </More>
                )}
              </div>
            )),
          ]
        );
      })}
    </div>
  );
}

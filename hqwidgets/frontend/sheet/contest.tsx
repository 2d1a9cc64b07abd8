import { useIsNarrator, useLink, useView } from "../context";
import { Button, Input } from "../parts/controls";
import { useDraft } from "../parts/memory";
import type { AbilityView, SheetView } from "../wire";

/** The Narrator starts a contest with an ability, and a player proposes one. */
export function ContestWith({
  sheet,
  ability,
  onDone,
}: {
  sheet: SheetView;
  ability: AbilityView;
  onDone(): void;
}) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const [goal, setGoal] = useDraft("goal", "");
  const { key } = sheet;
  const start = async () => {
    const side = { [sheet.standing === "hero" ? "first" : "second"]: [{ key }] };
    if (
      await link.do("new_contest", {
        ...side,
        category: rules.settings.board === "coins" ? ability.category : null,
        leading: [key, ability.key],
      })
    )
      onDone();
  };
  const propose = async () => {
    if (
      !(await link.do("propose_contest", {
        who: key,
        kind: rules.settings.board,
        goal,
        ability: ability.key,
      }))
    )
      return;
    setGoal("");
    onDone();
  };
  return (
    <>
      {!narrator && (
        <Input
          label="What is it for?"
          hideLabel
          placeholder="What do you want? (optional)"
          value={goal}
          onType={setGoal}
          onDone={(enter) => enter && propose()}
        />
      )}
      <Button class="primary" onTap={narrator ? start : propose}>
        {narrator ? "Start a contest with it" : "Ask for a contest with it"}
      </Button>
    </>
  );
}

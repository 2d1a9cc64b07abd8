import { useAnswer, useIsNarrator, useLink, useView } from "../context";
import { Button, More } from "../parts/controls";
import { chanceOf, Stalemates, WithPoints } from "../parts/estimates";
import { Field } from "../parts/field";
import { OddsBar } from "../parts/marks";
import { listed, plural, typedNumber } from "../parts/words";
import { SIDES, withSide } from "../view";
import type { BoutView } from "../wire";

const SETTLE_MS = 120; // odds are asked for once the taps pause, so that they never hold one up

export function LiveOdds({ bout }: { bout: BoutView }) {
  const [link, narrator, { sheets, heroes, rules }] = [useLink(), useIsNarrator(), useView()];
  const { contest, frame, key } = bout;
  const moment = [contest?.revision ?? frame, sheets.map((each) => each.revision), heroes, rules.settings];
  const { value: odds, fresh } = useAnswer("odds", { bout: key }, moment, SETTLE_MS);
  if (
    !odds ||
    (contest?.outcome && odds.outcomes.length < 2 && (odds.with_points ?? odds).victory === odds.victory)
  )
    return null;
  const everyone = contest?.contestants ?? frame?.entries ?? [];
  const lead = (side: number) => everyone.find((each) => each.side === side)?.name;
  const { uses, attacker } = odds;
  const party =
    (contest ?? frame)?.deed === "hindrance"
      ? "’s flaw"
      : everyone.filter((each) => !each.side).length > 1
        ? "’s side"
        : "";
  const unsorted = sheets
    .filter(({ key }) => uses && everyone.some((each) => each.key === key))
    .filter(({ abilities }) => abilities.some((each) => !(each.category || each.flaw || each.checked)))
    .map((each) => each.name);
  // With none of a lead's abilities counted, the figure would be confident and wrong.
  const blind = narrator && SIDES.some((side) => !uses?.[side] && unsorted.includes(lead(side) ?? ""));
  return (
    <div class={`odds ${fresh ? "" : "stale"}`}>
      <div class="row spread tight">
        <span class="eyebrow">
          {attacker === null
            ? `Odds from here: ${lead(0)}${party} wins`
            : `Coup de grâce: ${lead(attacker)} finishes it`}{" "}
          {blind ? "?" : chanceOf(odds)}
        </span>

        {narrator && (
          <span class="muted small">{contest?.odds_shown ? "Everyone sees this" : "Only you see this"}</span>
        )}
      </div>
      {!blind && <OddsBar odds={odds} />}
      {uses && (
        <p class="muted small">
          Counting {plural(uses[0], "use")} for {lead(0)} and {uses[1]} for {lead(1)}
          {attacker === null && ", played to a finish"}. {!blind && <Stalemates odds={odds} />}
        </p>
      )}
      {narrator && unsorted.length > 0 && (
        <p class="warning small">
          Abilities with no category are not counted. For true odds, sort those of {listed(unsorted)} in Cast
          {contest && ", or give the uses left below"}.
        </p>
      )}
      {!narrator && (
        <p class="muted small">
          {odds.with_points && (
            <>
              That is
              <WithPoints odds={odds} />.{" "}
            </>
          )}
          {odds.assumption}
        </p>
      )}
      {narrator && (
        <More
          summary={
            odds.with_points ? (
              <span>
                That is
                <WithPoints odds={odds} />
                {contest && ". Assumptions and sharing"}
              </span>
            ) : contest ? (
              "Assumptions, hint and sharing"
            ) : (
              "Assumptions"
            )
          }
        >
          <p class="muted">{odds.assumption}</p>
          {odds.hint && <p>{odds.hint}</p>}
          {contest && (
            <div class="row end">
              {uses &&
                SIDES.map((side) => (
                  <Field
                    key={side}
                    id={`uses ${side}`}
                    class="medium"
                    numeric
                    label={`Uses left: ${lead(side)}`}
                    value={uses[side]}
                    onSave={(text) =>
                      link.do("estimate_uses", {
                        bout: key,
                        uses: text ? withSide(uses, side, typedNumber(text)) : null,
                      })
                    }
                  />
                ))}
              <Button onTap={() => link.do("show_odds", { bout: key, shown: !contest.odds_shown })}>
                {contest.odds_shown
                  ? "Hide the odds from the players"
                  : "Show the odds: this reveals the opposition’s numbers"}
              </Button>
            </div>
          )}
        </More>
      )}
    </div>
  );
}

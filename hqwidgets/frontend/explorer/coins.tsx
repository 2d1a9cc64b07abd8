import { useAnswer } from "../context";
import { Choice, Menu, Tick } from "../parts/controls";
import { OddsBar } from "../parts/marks";
import { CATEGORY_CHOICES, capital, plural } from "../parts/words";
import { SIDES, type Side, withSide } from "../view";
import type { CoinPage } from "../wire";
import { Comparison } from "./comparison";
import { Situation } from "./d20";
import { type Play, precise, type Steering, useExplored } from "./exploring";
import { Change, Key, Panel, Slider } from "./parts";

const PLAYS: [Play, string][] = [
  ["best", "Best play"],
  ["always", "At once"],
  ["never", "Never"],
];

const STALEMATES = [
  ["continue", "Play on"],
  ["end", "End it"],
] as const;

const nameOf = (page: CoinPage, side: Side) =>
  page.sides[side].name || (side ? "The opposition" : "Your side");

export function Coins(steering: Steering) {
  const { coins: page, comparison } = useExplored();
  const { controls, set } = steering;
  if (!page) return null;
  const { odds } = page;
  return (
    <>
      <div class="card stack">
        <p class="headline" role="status">
          {nameOf(page, 0)} wins {precise(odds.victory)}{" "}
          <span class="muted">
            loses {precise(odds.defeat)}, {controls.stalemate === "end" ? "stalemate" : "meets a stalemate"}{" "}
            {precise(odds.stalemate)}
          </span>
        </p>
        <OddsBar odds={odds} />
        <Key odds={odds} />
        <p class="muted small">{odds.assumption}</p>
        <div class="row apart">
          <Situation {...steering} />
          <Choice
            label="At a stalemate"
            value={controls.stalemate}
            options={STALEMATES}
            onPick={(stalemate) => set({ stalemate })}
          />
          {page.sides.some((each) => each.name) && (
            <Choice
              label="Category"
              value={controls.category}
              options={CATEGORY_CHOICES}
              onPick={(category) => set({ category, relevant: {} })}
            />
          )}
        </div>
      </div>
      <div class="halves">
        {SIDES.map((side) => (
          <Contestant key={side} {...steering} page={page} side={side} />
        ))}
      </div>
      {comparison ? (
        <Comparison {...comparison} />
      ) : (
        <Panel title="What one more is worth">
          <Worth page={page} />
          <p class="muted small">
            Every chance is for {page.sides[0].name || "your side"}. A new ability is taken to be relevant.
          </p>
        </Panel>
      )}
    </>
  );
}

function Contestant({ controls, set, page, side }: Steering & { page: CoinPage; side: Side }) {
  const { cast_revision, point_name } = useExplored();
  const { value: cast = [] } = useAnswer("cast_names", {}, cast_revision);
  const { name, points, uses, downgraded, abilities, relevant } = page.sides[side];
  const title = nameOf(page, side);
  const active = Boolean(side) === (controls.instigator === "second");
  const ticked = controls.relevant[name] ?? relevant;
  // Only the two on show are sent, since another name may have left the campaign.
  const tick = (label: string, on: boolean) => {
    const shown = Object.fromEntries(
      page.sides.filter((each) => each.name).map((each) => [each.name, each.relevant]),
    );
    const kept = abilities
      .map((each) => each.label)
      .filter((each) => (each === label ? on : ticked.includes(each)));
    set({ relevant: { ...shown, [name]: kept } });
  };
  const pick = (who: string) =>
    set({ sheets: withSide([page.sides[0].name || null, page.sides[1].name || null], side, who || null) });
  const count = (trait: "coins" | "uses", noun: string, min: number, max: number) => (
    <div class="row nowrap">
      <b class="counted">{plural(controls[trait][side], noun)}</b>
      <Slider
        label={`${capital(trait)}: ${title}`}
        value={controls[trait][side]}
        text={plural(controls[trait][side], noun)}
        min={min}
        max={max}
        onSlide={(to) => set({ [trait]: withSide(controls[trait], side, to) })}
      />
    </div>
  );
  return (
    <div class={`card stack side-${side}`}>
      <div class="row spread">
        <h3 class="name">{title}</h3>
        <span class="eyebrow ink">{active ? "Active" : "Resisting"}</span>
      </div>
      {cast.length > 0 && (
        <Menu
          label={side ? "Their sheet" : "Your sheet"}
          hideLabel
          value={name}
          options={[["", "No sheet: just coins and uses"], ...cast.map((each) => [each, each] as const)]}
          onPick={pick}
        />
      )}
      {count("coins", "coin", 1, 4)}
      {name ? (
        <>
          <p>
            <b>{plural(uses, "use")}</b>{" "}
            <span class="muted">
              from what is relevant, with {plural(points, point_name)}
              {downgraded && `, while ${capital(controls.category)} is downgraded`}
            </span>
          </p>
          <fieldset class="ticks" aria-label={`Relevant for ${name}`}>
            {abilities.map(({ label, checked }) => (
              <Tick key={label} on={ticked.includes(label)} onTap={(on) => tick(label, on)}>
                {label} {checked && <span class="tag">used</span>}
              </Tick>
            ))}
          </fieldset>
        </>
      ) : (
        count("uses", "use", 0, 12)
      )}
      <Choice
        label="Using abilities"
        value={controls.play[side]}
        options={PLAYS}
        onPick={(play) => set({ play: withSide(controls.play, side, play) })}
      />
    </div>
  );
}

function Worth({ page }: { page: CoinPage }) {
  const columns = ["victory", "defeat", "stalemate"] as const;
  return (
    <div class="halves">
      {SIDES.map((side) => (
        <table key={side} class={`gains side-${side}`}>
          <thead>
            <tr>
              <th scope="col" class="ink">
                {nameOf(page, side)}
              </th>
              {columns.map((each) => (
                <th key={each} scope="col">
                  {capital(each)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.sides[side].worth.map(({ label, odds }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                {columns.map((each) => (
                  <td key={each}>
                    {precise(odds[each])} <Change by={odds[each] - page.odds[each]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

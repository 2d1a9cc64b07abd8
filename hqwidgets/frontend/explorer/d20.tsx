import { useMemo, useState } from "preact/hooks";
import { Button, Choice } from "../parts/controls";
import { Field } from "../parts/field";
import { OddsBar } from "../parts/marks";
import { type Instigator, SIDES, type Side } from "../view";
import type { D20Page } from "../wire";
import { Comparison } from "./comparison";
import { Curves } from "./curves";
import { precise, type Steering, TIE_RULES, useExplored } from "./exploring";
import { Grid } from "./grid";
import { Change, Key, Panel, Slider } from "./parts";

const TOP_OF_SLIDER = 60;

export function D20(steering: Steering) {
  const { d20: page, ratings, comparison } = useExplored();
  const { controls, set } = steering;
  // The charts change only with an answer, and not with each move of a slider.
  const grid = useMemo(() => page && <Grid {...page} />, [page]);
  const curves = useMemo(() => page && <Curves curves={page.curves} rating={ratings[0].total} />, [page]);
  return (
    <>
      <div class="card stack">
        <div class="halves">
          {SIDES.map((side) => (
            <RatingSlider key={side} {...steering} side={side} />
          ))}
        </div>
        <Situation {...steering} />
      </div>
      {comparison && <Comparison {...comparison} />}
      {page && (
        <>
          <div class="halves">
            <div class="card stack">
              <p class="headline" role="status">
                Wins {precise(page.odds.victory)}{" "}
                <span class="muted">
                  at {ratings[0].written} against {ratings[1].written}
                </span>
              </p>
              <p>
                That is on the dice alone. With a point held ready it is <b>{precise(page.with_point)}</b>.
              </p>
              {grid}
              <p class="muted small">{page.odds.assumption}</p>
            </div>
            <div class="stack">
              <Bars {...steering} page={page} />
              <Panel title="What it would be worth">
                <ul class="worth">
                  {page.worth.map(({ label, victory }) => (
                    <li key={label}>
                      <span class="grow">{label}</span>
                      <b>{precise(victory)}</b> <Change by={victory - page.odds.victory} />
                    </li>
                  ))}
                </ul>
              </Panel>
            </div>
          </div>
          <Panel title={`Through the masteries, against ${ratings[1].written}`}>
            {curves}
            <p class="muted small">
              Instigating and defending are under the instigator rule. No points are spent.
            </p>
          </Panel>
          <Panel title="Choose a resistance">
            <div class="halves">
              <div class="stack">
                <p>
                  What resistance gives {ratings[0].written} a <b>{precise(controls.wanted)}</b> chance?
                </p>
                <Slider
                  label="Chance wanted"
                  value={Math.round(controls.wanted * 100)}
                  text={precise(controls.wanted)}
                  min={5}
                  max={95}
                  step={5}
                  onSlide={(points) => set({ wanted: points / 100 })}
                />
              </div>
              <div class="row spread">
                <p class="headline">
                  {page.found.written} <span class="muted">is nearest, at {precise(page.found.victory)}</span>
                </p>
                <Button onTap={() => set({ resistance: page.found.total })}>Use it</Button>
              </div>
            </div>
            <p class="muted small">{page.odds.assumption}</p>
          </Panel>
        </>
      )}
    </>
  );
}

function RatingSlider({ controls, set, side }: Steering & { side: Side }) {
  const { total, written } = useExplored().ratings[side];
  const [trait, label] = side
    ? (["resistance", "Resistance"] as const)
    : (["rating", "Your rating"] as const);
  const value = controls[trait];
  return (
    <div class={`row nowrap end side-${side}`}>
      <Field class="rating-typed" label={label} value={written} onSave={(text) => set({ [trait]: text })} />
      <Slider
        label={`${label}, as a slider`}
        value={typeof value === "number" ? value : total}
        text={written}
        min={1}
        max={TOP_OF_SLIDER}
        onSlide={(to) => set({ [trait]: to })}
      />
    </div>
  );
}

/** The tie rule and who starts it, which the party's matrix needs too. */
export function Situation({ controls, set }: Steering) {
  const d20 = controls.kind === "d20";
  const starters: [Instigator, string][] = [
    ["first", controls.party ? "The hero" : "You"],
    ["second", controls.party ? "The opposition" : "They do"],
    ["both", "Both"],
  ];
  return (
    <div class="row apart">
      {d20 && (
        <Choice
          label="Ties go to"
          value={controls.ties}
          options={TIE_RULES}
          onPick={(ties) => set({ ties })}
        />
      )}
      <Choice
        label="Who starts it"
        value={d20 || controls.instigator === "second" ? controls.instigator : "first"}
        options={starters.slice(0, d20 ? 3 : 2)}
        onPick={(instigator) => set({ instigator })}
      />
    </div>
  );
}

function Bars({ controls, set, page }: Steering & { page: D20Page }) {
  const [probed, setProbed] = useState<number>();
  const role = (instigator: Instigator) => (instigator === "first" ? "Instigating" : "Defending");
  const shown = probed === undefined ? undefined : page.bars[probed];
  return (
    <Panel title="Under each tie rule">
      <div class="tie-bars">
        <span />
        <span class="muted small">Instigating</span>
        <span class="muted small">Defending</span>
        {TIE_RULES.map(([rule, words]) => [
          <span key={rule}>{words}</span>,
          page.bars.map(
            ({ ties, instigator, odds }, index) =>
              ties === rule && (
                <button
                  key={index}
                  type="button"
                  aria-current={ties === controls.ties && instigator === controls.instigator}
                  onClick={() => set({ ties, instigator })}
                  onPointerEnter={() => setProbed(index)}
                  onPointerLeave={() => setProbed(undefined)}
                  onFocus={() => setProbed(index)}
                  onBlur={() => setProbed(undefined)}
                >
                  <span class="sr">
                    {words}, {role(instigator)}:{" "}
                  </span>
                  Wins {precise(odds.victory)}
                  <OddsBar odds={odds} />
                </button>
              ),
          ),
        ])}
      </div>
      <Key odds={shown?.odds ?? page.odds} />
    </Panel>
  );
}

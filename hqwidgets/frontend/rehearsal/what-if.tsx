import { useView } from "../context";
import { Slider } from "../explorer/parts";
import { Menu } from "../parts/controls";
import { signed } from "../parts/words";
import type { Plan, Report } from "../wire";
import { SPENDING, type Spend } from "./plans";

const TIES = [
  ["instigator", "The instigator wins ties"],
  ["lowest", "The lowest roll wins ties"],
  ["highest", "The highest roll wins ties"],
] as const;

interface Props {
  report: Report;
  spend: Spend;
  change: Plan | null;
  onChange(change: Plan | null): void;
}

/** Picks the one change that a second rehearsal is played with. */
export function WhatIf({ report, spend, change, onChange }: Props) {
  const { ties } = useView().rules.settings;
  const idOf = (plan: Plan | null) => String(plan?.scene ?? plan?.ties ?? plan?.spend ?? "");
  const onD20 = report.scenes.some((each) => each.rated);
  const changes: [Plan | null, string][] = [
    [null, "Nothing changes"],
    ...TIES.filter(([rule]) => (onD20 && rule !== ties) || rule === change?.ties).map(
      ([rule, words]): [Plan, string] => [{ ties: rule }, words],
    ),
    ...SPENDING.filter(([way]) => way !== spend || way === change?.spend).map(
      ([way, words]): [Plan, string] => [{ spend: way }, `Points are spent: ${words.toLowerCase()}`],
    ),
    ...report.scenes.map(({ key, title, rated }): [Plan, string] => [
      { scene: key, harder: rated ? 6 : 2 },
      `Harder or easier: ${title}`,
    ]),
  ];
  const scene = report.scenes.find((each) => each.key === change?.scene);
  const harder = change?.harder ?? 0;
  const amount = `${signed(harder)} to ${scene?.rated ? "their ratings" : "their uses"}`;
  return (
    <div class="row end what-if">
      <Menu
        label="What if…"
        value={change?.scene && !scene ? "" : idOf(change)}
        options={changes.map(([plan, words]) => [idOf(plan), words] as const)}
        onPick={(id) => onChange(changes.find(([plan]) => idOf(plan) === id)?.[0] ?? null)}
      />
      {scene && (
        <div class="field grow">
          <span class="eyebrow">Opposition: {amount}</span>
          <Slider
            label="How much harder"
            value={harder}
            text={amount}
            min={scene.rated ? -20 : -6}
            max={scene.rated ? 20 : 6}
            onSlide={(to) => onChange({ scene: scene.key, harder: to })}
          />
        </div>
      )}
    </div>
  );
}

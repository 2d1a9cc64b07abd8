import { useState } from "preact/hooks";
import { Button, Choice, More } from "../parts/controls";
import { useEstimate } from "../parts/estimates";
import { useDraft } from "../parts/memory";
import type { Plan } from "../wire";
import { Advice } from "./advice";
import { NAMES, SPENDING, type Spend, usePreparation } from "./plans";
import { HeroTable, SceneTable } from "./tables";
import { WhatIf } from "./what-if";

const SETTLE_MS = 100; // so that a slider starts one rehearsal, and not one for each notch

/** It plays for as long as it is open, and again whenever the preparation changes. */
export function Rehearsal() {
  const [spend, setSpend] = useDraft<Spend>("rehearsal spend", "needed");
  const [change, setChange] = useDraft<Plan | null>("rehearsal change", null);
  const plans: [Plan] | [Plan, Plan] = change ? [{ spend }, { spend, ...change }] : [{ spend }];
  const moment = usePreparation();
  const asked = JSON.stringify([plans, moment]);
  const [stoppedAt, stopAt] = useState("");
  const stopped = stoppedAt === asked;
  const { value, fresh } = useEstimate("rehearse", { plans }, moment, SETTLE_MS, stopped);
  const [planned] = value?.reports ?? [];
  if (!value || !planned)
    return (
      <section class="card stack roomy" aria-label="Rehearsal">
        <h2>Rehearsal</h2>
        <p class="muted">{value?.problem ?? "Playing the first evenings…"}</p>
      </section>
    );
  const { reports, differences, more, progress } = value;
  const [headline, ...findings] = planned.findings;
  const margin = Math.max(...reports.flatMap((each) => each.scenes.map((scene) => scene.odds?.margin ?? 0)));
  const running = (more || !fresh) && !stopped;
  return (
    <section class="card stack roomy rehearsal" aria-label="Rehearsal" aria-busy={running}>
      <div class="row">
        <h2 class="grow">Rehearsal</h2>
        <span class="muted small">
          {planned.times.toLocaleString("en")} {planned.times === 1 ? "evening" : "evenings"}, chances ±{" "}
          {Math.round(margin * 100)}
        </span>
        {(running || stopped) && (
          <>
            <progress aria-label="Evenings played" value={fresh ? progress : 0} />
            <Button onTap={() => stopAt(stopped ? "" : asked)}>{stopped ? "Go on" : "Stop"}</Button>
          </>
        )}
      </div>
      <div class="row apart">
        <Choice
          label={`The heroes spend ${planned.point_name}s`}
          value={spend}
          options={SPENDING}
          onPick={setSpend}
        />
        <WhatIf report={planned} spend={spend} change={change} onChange={setChange} />
      </div>
      <div class={`stack roomy ${fresh ? "" : "stale"}`}>
        <div class="findings" role="status">
          <p class="name">{headline}</p>
          <p>{findings.join(" ")}</p>
          {differences.length > 0 && (
            <p>
              <b>{NAMES[1]}:</b> {differences.join(" ")}
            </p>
          )}
        </div>
        {planned.caveats.map((each) => (
          <p key={each} class="warning small">
            {each}
          </p>
        ))}
        <SceneTable reports={reports} />
        <HeroTable reports={reports} />
      </div>
      <Advice report={planned} spend={spend} onTry={setChange} />
      <More summary="Assumptions">
        {reports.map((each, place) => (
          <p key={NAMES[place]} class="muted">
            {reports.length > 1 && <b>{NAMES[place]}. </b>}
            {each.assumption}
          </p>
        ))}
        <p class="muted">
          It plays the scenes that are not yet marked as played, on copies of the sheets. Nothing in the
          campaign changes. Chances are within their margin 19 times in 20.
        </p>
      </More>
    </section>
  );
}

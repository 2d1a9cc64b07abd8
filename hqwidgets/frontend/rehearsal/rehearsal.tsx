import { useRef, useState } from "preact/hooks";
import { useOutlines } from "../book/reading";
import { useAnswer, useLink } from "../context";
import { Button, Choice, More } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { listed } from "../parts/words";
import type { Plan, RehearsalView } from "../wire";
import { Advice } from "./advice";
import { NAMES, SPENDING, type Spend, usePreparation } from "./plans";
import { HeroTable, SceneTable } from "./tables";
import { WhatIf } from "./what-if";

const LEFT_OUT_NAMED = 3; // the latest, since a long campaign has played hundreds
const SETTLE_MS = 60; // so that a slider starts one rehearsal, and not one for each notch

/** The latest estimate. The last one stays, marked as stale, until a new rehearsal has one of its own. */
function useRehearsal(plans: [Plan] | [Plan, Plan]) {
  const moment = usePreparation();
  const asked = JSON.stringify([plans, moment]);
  const [stoppedAt, stopAt] = useState("");
  const stopped = stoppedAt === asked;
  const { value, fresh } = useAnswer("rehearse", { plans }, moment, SETTLE_MS, stopped);
  const shown = useRef<RehearsalView | undefined>(undefined);
  if (!value?.more || value.reports.length) shown.current = value;
  return {
    shown: shown.current,
    stale: !fresh || shown.current !== value,
    progress: fresh ? (value?.progress ?? 1) : 0,
    running: !stopped && (!fresh || Boolean(value?.more)),
    stopped,
    toggle: () => stopAt(stopped ? "" : asked),
  };
}

/** It plays for as long as it is open, and again whenever the preparation changes. */
export function Rehearsal({ onOpen }: { onOpen(scene: number): void }) {
  const [spend, setSpend] = useDraft<Spend>("rehearsal spend", "needed");
  const [change, setChange] = useDraft<Plan | null>("rehearsal change", null);
  const { shown, stale, progress, running, stopped, toggle } = useRehearsal(
    change ? [{ spend }, { spend, ...change }] : [{ spend }],
  );
  const { reports = [], differences = [], problem } = shown ?? {};
  const [planned] = reports;
  const rehearsed = new Set(planned?.scenes.map((each) => each.key));
  const leftOut = (useOutlines() ?? [])
    .flatMap((each) => each.headings)
    .flatMap(({ key, contests, stage, title }) => (contests && stage && !rehearsed.has(key) ? title : []));
  const findings = useRef<HTMLDivElement>(null);
  const tryOut = (plan: Plan) => {
    setChange(plan);
    findings.current?.scrollIntoView({ block: "center" });
  };
  const link = useLink();
  const apply = async ({ scene = 0, harder = 0 }: Plan) => {
    if (await link.do("make_harder", { scene, harder })) setChange(null);
  };
  const margin = Math.max(0, ...reports.flatMap((each) => each.scenes.map((x) => x.odds?.margin ?? 0)));
  return (
    <section class="card stack roomy rehearsal" aria-label="Rehearsal" aria-busy={running}>
      <div class="row">
        <h2 class="grow">Rehearsal</h2>
        {planned && !stale && (
          <span class="muted small">
            {Math.min(...reports.map((each) => each.times)).toLocaleString("en")} evenings, chances ±{" "}
            {Math.round(margin * 100)}
          </span>
        )}
        {(running || stopped) && (
          <>
            <progress aria-label="Evenings played" value={progress} />
            <Button onTap={toggle}>{stopped ? "Go on" : "Stop"}</Button>
          </>
        )}
      </div>
      {!planned && (
        <p class="muted">
          {problem ?? (running || stopped ? "Playing the first evenings…" : "It could not be played.")}
        </p>
      )}
      {planned && (
        <>
          <div class="row end apart">
            <Choice
              label={`The heroes spend ${planned.point_name}s`}
              value={spend}
              options={SPENDING}
              onPick={setSpend}
            />
            <WhatIf report={planned} spend={spend} change={change} onChange={setChange} />
            {change?.harder ? <Button onTap={() => apply(change)}>Keep this change</Button> : null}
          </div>
          <div class={`stack roomy ${stale ? "stale" : ""}`}>
            <div ref={findings} class="findings" role="status">
              <p class="name">{planned.findings[0]}</p>
              <p>{planned.findings.slice(1).join(" ")}</p>
              {differences.length > 0 && !running && (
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
            <SceneTable reports={reports} onOpen={onOpen} />
            <p class="muted small">
              Blue is a victory and rust a defeat, darker as it grows.
              {leftOut.length > 0 &&
                ` Left out, as already started or not taken: ${listed(leftOut.slice(-LEFT_OUT_NAMED))}.`}
            </p>
            <HeroTable reports={reports} />
          </div>
          <Advice report={planned} spend={spend} onTry={tryOut} onApply={apply} />
          <More summary="Assumptions">
            {reports.map((each, place) => (
              <p key={NAMES[place]} class="muted">
                {reports.length > 1 && <b>{NAMES[place]}. </b>}
                {each.assumption}
              </p>
            ))}
            <p class="muted">
              It plays the contests that are not yet marked as played, on copies of the sheets. Nothing in the
              campaign changes. Chances are within their margin 19 times in 20.
            </p>
          </More>
        </>
      )}
    </section>
  );
}

import { useRef, useState } from "preact/hooks";
import { useOutlines } from "../book/reading";
import { useAnswer, useLink } from "../context";
import { Button, Choice, Menu, More, Tick } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { Prose } from "../parts/prose";
import type { Plan, RehearsalView } from "../wire";
import { Advice } from "./advice";
import { NAMES, SPENDING, type Spend, usePreparation } from "./plans";
import { HeroTable, SceneTable } from "./tables";
import { WhatIf } from "./what-if";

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
  const [adventure, setAdventure] = useDraft("rehearsal adventure", "");
  const [optional, setOptional] = useDraft("rehearsal optional", false);
  const adventures = (useOutlines() ?? []).filter((each) => each.headings.some((x) => x.contests));
  const picked = adventures.find((each) => String(each.key) === adventure);
  const plan = { spend, optional, adventure: picked?.key };
  const { shown, stale, progress, running, stopped, toggle } = useRehearsal(
    change ? [plan, { ...plan, ...change }] : [plan],
  );
  const { reports = [], differences = [], problem } = shown ?? {};
  const [planned] = reports;
  const findings = useRef<HTMLDivElement>(null);
  const tryOut = (tried: Plan) => {
    setChange(tried);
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
        {adventures.length > 1 && (
          <Menu
            label="Adventure"
            value={picked ? adventure : ""}
            options={[
              ["", "The next with a contest to play"],
              ...adventures.map((x) => [String(x.key), x.title] as const),
            ]}
            onPick={setAdventure}
          />
        )}
        {planned && !stale && (
          <span class="muted small">
            {Math.min(...reports.map((each) => each.times)).toLocaleString("en")} evenings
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
            {planned.has_optional && (
              <Tick on={optional} onTap={setOptional}>
                Play optional contests
              </Tick>
            )}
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
            <Prose html={planned.map} />
            <SceneTable reports={reports} onOpen={onOpen} />
            <p class="muted small">Blue is a victory and rust a defeat, darker as it grows.</p>
            <HeroTable reports={reports} />
          </div>
          <Advice report={planned} plan={plan} onTry={tryOut} onApply={apply} />
          <More summary="Assumptions">
            {reports.map((each, place) => (
              <p key={NAMES[place]} class="muted">
                {reports.length > 1 && <b>{NAMES[place]}. </b>}
                {each.assumption}
              </p>
            ))}
            <p class="muted">
              It starts from the first scene not yet played, on copies of the sheets, so nothing in the
              campaign changes. Chances are right to within {Math.round(margin * 100)} in 100, 19 times in 20.
            </p>
          </More>
        </>
      )}
    </section>
  );
}

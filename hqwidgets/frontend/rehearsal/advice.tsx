import { useState } from "preact/hooks";
import { useAnswer } from "../context";
import { Button, Menu } from "../parts/controls";
import type { Plan, Report } from "../wire";
import { usePreparation } from "./plans";

const CHANCES = [2, 3, 4, 5, 6, 7, 8, 9].map((tenths) => [String(tenths), `${tenths} in 10`] as const);

/** Finds the opposition that gives a scene a wanted chance: the climax, until another is picked. */
export function Advice({
  report,
  plan,
  onTry,
  onApply,
}: {
  report: Report;
  plan: Plan;
  onTry(change: Plan): void;
  onApply(change: Plan): void;
}) {
  const [picked, pick] = useState(0);
  const [tenths, setTenths] = useState("6");
  const [searching, setSearching] = useState("");
  const scene = report.scenes.find((each) => each.key === picked)?.key ?? report.climax;
  const [args, moment] = [{ plan, scene, wanted: Number(tenths) / 10 }, usePreparation()];
  const asked = JSON.stringify([args, moment]);
  const { value, fresh } = useAnswer("opposition_for", searching === asked ? args : null, moment);
  const found = fresh && value && !value.more ? value : null;
  const busy = searching === asked && !found;
  const harder = found?.harder;
  return (
    <div class="stack part">
      <h3>What opposition would give the party a chance you want?</h3>
      <div class="row end">
        <Menu
          label="In the scene"
          value={String(scene)}
          options={report.scenes.map(({ key, title }) => [String(key), title] as const)}
          onPick={(key) => pick(Number(key))}
        />
        <Menu label="The chance" value={tenths} options={CHANCES} onPick={setTenths} />
        <Button onTap={() => setSearching(busy ? "" : asked)}>{busy ? "Stop looking" : "Find it"}</Button>
        {busy && <progress aria-label="Looking" />}
      </div>
      <div class="row advice">
        <p role="status" class="grow">
          {found?.sentence}
        </p>
        {harder ? (
          <>
            <Button onTap={() => onTry({ scene, harder })}>Rehearse with that</Button>
            <Button onTap={() => onApply({ scene, harder })}>Make it so</Button>
          </>
        ) : null}
      </div>
    </div>
  );
}

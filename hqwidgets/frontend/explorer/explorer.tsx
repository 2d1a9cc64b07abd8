import { Choice, Menu } from "../parts/controls";
import { PRESETS } from "../parts/words";
import { Coins } from "./coins";
import { D20 } from "./d20";
import { useExplored, useSteering } from "./exploring";
import { Party } from "./party";

const PAGES = [
  ["d20", "d20"],
  ["coins", "Coins"],
  ["party", "The party"],
] as const;

export function Explorer() {
  const { controls: drawn, own_preset, others, problem } = useExplored();
  const steering = useSteering();
  const { controls, set } = steering;
  const Page = drawn.party ? Party : drawn.kind === "coins" ? Coins : D20;
  const rules: [string, string][] = [
    ["", `The table’s rules (${PRESETS[own_preset]})`],
    ...Object.entries(PRESETS),
  ];
  if (controls.rules === "given") rules.push(["given", "Rules set in Python"]);
  return (
    <div class="main stack explorer">
      <div class="row spread">
        <h2 class="sr">Odds explorer</h2>
        <Choice<(typeof PAGES)[number][0]>
          label="What to explore"
          hideLabel
          value={controls.party ? "party" : controls.kind}
          options={PAGES}
          onPick={(page) => set(page === "party" ? { party: true } : { party: false, kind: page })}
        />
        <Menu
          label="Rules"
          hideLabel
          value={controls.rules ?? ""}
          options={rules}
          onPick={(preset) => set({ rules: preset || null, ties: null })}
        />
        {others.length > 0 && !controls.party && (
          <Menu
            label="Beside"
            hideLabel
            value={controls.beside ?? ""}
            options={[
              ["", "Beside no other rules"],
              ...others.map((each) => [each, `Beside ${each}`] as const),
            ]}
            onPick={(beside) => set({ beside: beside || null })}
          />
        )}
      </div>
      <Page {...steering} />
      {problem && <p class="card">{problem}</p>}
    </div>
  );
}

import { useState } from "preact/hooks";
import { useLink, useView } from "../context";
import { Button, Choice, Dialog, Menu, More, Tick } from "../parts/controls";
import { Field } from "../parts/field";
import { Download, FilePicker, inBase64, saveFile } from "../parts/files";
import { PRESETS } from "../parts/words";
import { Earlier } from "../story/earlier";
import type { ExportArgs, Settings as Saved } from "../wire";

type Options = Record<string, string>;
type Setting = keyof Saved;

const MOST_BYTES = 500_000; // past Python's limit, which then refuses it
const TIES: Options = {
  instigator: "Whoever started it",
  lowest: "The lower die",
  highest: "The higher die",
};
const MENUS: [Setting, string, Options][] = [
  ["board", "Contest offered first", { coins: "Coins", d20: "d20" }],
  [
    "ability_gives",
    "In a coin contest an ability gives",
    { point: "1 Victory Point", toss: "One more toss" },
  ],
  ["dice", "The d20 gives", { results: "Critical to Fumble", successes: "Counted successes" }],
  ["double_fumble", "Fumble against Fumble", { tie: "Is a Tie", instigator: "Goes to the instigator" }],
  [
    "augment",
    "An augment adds",
    { tenth: "A tenth of its rating", fifth: "A fifth of its rating", flat: "+5 or +10" },
  ],
  [
    "penalties",
    "Defeats cost",
    { hq1: "−1, −10%, −50%, out", hq2: "−3, −6, a bump down, out", questworlds: "−5 to −20" },
  ],
  ["bonuses", "Victories give", { none: "Nothing", hq2: "0, +3, +6, +9", questworlds: "+5 to +20" }],
  [
    "creation",
    "New heroes start with",
    {
      keywords: "Keywords 17, the rest 13",
      one_best: "One at 17, the rest 13",
      questworlds: "Two at 15, the rest 10",
    },
  ],
  [
    "improvement",
    "Heroes improve with",
    { points: "Their points", experience: "XP and advances", milestones: "Advances at milestones" },
  ],
  ["long_contests", "Long contests follow", { heroquest: "HeroQuest", questworlds: "QuestWorlds" }],
  ["consequences_for", "Consequences go to", { everyone: "Both sides", heroes: "Heroes only" }],
  ["notation", "Masteries are written", { W: "5W", M: "5M" }],
];
const NUMBERS: Options = {
  resistance: "Base resistance",
  no_ability: "No fitting ability counts as",
  new_ability: "A new or unrated ability",
  starting_points: "Points for a new hero",
  session_points: "Points a session",
  augment_limit: "Augments on one roll",
  ally_augments: "Allies’ augments besides",
  hero_point_limit: "Points on one roll",
  very_high: "“Very high” adds",
  advance_cost: "XP for an advance",
};
const WHEN_EMPTY: Options = {
  augment_limit: "Any number",
  ally_augments: "They count as own",
  hero_point_limit: "Any number",
};
const SHORTCUTS = [
  ["C, D", "a new coin or d20 contest"],
  ["R", "begin, roll or toss"],
  ["G, S", "in a group, roll all and let all stand"],
  ["E", "enter real dice"],
  ["F", "find an ability; Enter takes the first"],
  ["1, 2, 3", "the ruling, or the choice at an ending"],
  ["P", "pass, or let it stand"],
  ["H", "spend a Hero Point"],
  ["A, W", "apply or waive consequences"],
  ["J", "write a note in the journal"],
  ["/", "search"],
  ["Ctrl-Z", "undo, and with Shift redo"],
];

function Rules() {
  const [link, { settings, features, point_name, house_rules, own, boxes }] = [useLink(), useView().rules];
  const [wanted, setWanted] = useState("");
  const takeUp = (preset: string) => {
    setWanted("");
    link.do("set_rules", { preset });
  };
  const set = (name: string, value: unknown) => link.do("set_rules", { changes: { [name]: value } });
  const save = async () => {
    const text = await link.ask("rules_file", {});
    if (text) saveFile("our-rules.toml", text);
  };
  const load = async (file: File) =>
    link.do("take_up_rules", { name: file.name, data: await inBase64(file.slice(0, MOST_BYTES)) });
  const inForce = settings.house_rules ?? [];
  const idle: Record<string, boolean> = {
    ally_augments: settings.augment_limit === null,
    very_high: features.even_ladder || Boolean(settings.ladder?.length),
    advance_cost: settings.improvement !== "experience",
  };
  const tick = (name: Setting, words: string) => (
    <Tick on={Boolean(settings[name])} onTap={(on) => set(name, on)}>
      {words}
    </Tick>
  );
  return (
    <section class="card stack roomy">
      <h2>Rules</h2>
      <Choice
        label={house_rules ? "Preset, with your house rules" : "Preset"}
        value={settings.based_on}
        options={Object.entries(PRESETS)}
        onPick={house_rules ? setWanted : takeUp}
      />

      {wanted && (
        <Dialog title="Drop your house rules?" onClose={() => setWanted("")}>
          <p>A preset sets every rule but the one on real dice.</p>
          <Button class="primary" onTap={() => takeUp(wanted)}>
            Take up {PRESETS[wanted]}
          </Button>
        </Dialog>
      )}
      <Choice
        label="Equal results on the d20 go to"
        value={settings.ties}
        options={Object.entries(TIES)}
        onPick={(ties) => set("ties", ties)}
      />
      <div>
        {own.map(({ name, title, words }) => (
          <Tick
            key={name}
            on={inForce.includes(name)}
            onTap={(on) =>
              set("house_rules", on ? [...inForce, name] : inForce.filter((each) => each !== name))
            }
          >
            {title} <small class="muted block">{words}</small>
          </Tick>
        ))}
        {tick("real_dice", `Players may enter their own real dice${boxes ? " and coins" : ""}`)}
        {tick("shared_pool", `The heroes share one pool of ${point_name}s`)}
        {settings.improvement === "points" && tick("raise_abilities", `${point_name}s can raise an ability`)}
      </div>
      <More summary="House rules">
        <div class="form-grid">
          {MENUS.map(([name, label, options]) => (
            <Menu
              key={name}
              label={label}
              value={String(settings[name])}
              options={Object.entries(
                Array.isArray(settings[name])
                  ? { [String(settings[name])]: `Your own: ${settings[name].join(", ")}`, ...options }
                  : options,
              )}
              onPick={(value) => set(name, value)}
            />
          ))}
          {Object.entries(NUMBERS)
            .filter(([name]) => !idle[name])
            .map(([name, label]) => (
              <Field
                key={name}
                numeric
                label={label}
                placeholder={WHEN_EMPTY[name]}
                value={String(settings[name as Setting] ?? "")}
                onSave={(text) => set(name, text.trim() || null)}
              />
            ))}
        </div>
        {tick("carry_over", `Unspent ${point_name}s carry over to the next session`)}
      </More>
      <div class="row">
        <Button onTap={save}>Save these rules</Button>
        <FilePicker accept=".toml" onPick={load}>
          Use a file of rules
        </FilePicker>
      </div>
      <p class="muted small">
        The file lists every setting with its meaning, to edit or to hand on. A contest under way keeps the
        rules that it began with.
      </p>
    </section>
  );
}

export function Settings() {
  const [link, { title, coached }] = [useLink(), useView()];
  return (
    <div class="narrow stack roomy">
      <section class="card stack">
        <h2>Campaign</h2>
        <Field label="Title" value={title} onSave={(text) => link.do("set_title", { title: text })} />
        <Tick on={coached !== undefined} onTap={(on) => link.do("set_coaching", { on })}>
          Coach a first game <small class="muted block">Each rule is explained once, as it comes up.</small>
        </Tick>
      </section>
      <Rules />
      <section class="card stack">
        <Earlier />
      </section>
      <section class="card stack">
        <h2>Downloads</h2>
        <p class="muted">For the players: each hero’s own notes, but none of your secrets</p>
        <div class="row">
          <Download format="html">Sheets to print</Download>
          <Download format="recap">The latest recap</Download>
          <Download format="chronicle">The chronicle</Download>
        </div>
        <p class="muted">For you, with hidden characters and, except in print, your notes</p>
        <div class="row">
          {Object.entries({
            json: "Whole campaign",
            html: "All sheets to print",
            text: "Text",
            csv: "CSV",
            xlsx: "Excel",
          }).map(([format, words]) => (
            <Download key={format} format={format as ExportArgs["format"]} secrets>
              {words}
            </Download>
          ))}
        </div>
      </section>
      <section class="card stack">
        <h2>Keyboard</h2>
        <dl class="shortcuts">
          {SHORTCUTS.map(([keys, does]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{does}</dd>
            </div>
          ))}
        </dl>
      </section>
    </div>
  );
}

import { useState } from "preact/hooks";
import { useLink, useOpenSheet, useView } from "../context";
import { Builder } from "../importer/builder";
import { Importer } from "../importer/importer";
import { Button, Input } from "../parts/controls";
import { folded, tidied } from "../parts/words";
import { CharacterSheet } from "../sheet/sheet";

const LISTED = 40;

export type Opened = { name: string } | "import" | "create" | undefined;

export function Cast({ opened, onOpen }: { opened: Opened; onOpen(what: Opened): void }) {
  const [link, view] = [useLink(), useView()];
  const [typed, setTyped] = useState("");
  const [heroes, opposition] = [view.heroes.map((each) => each.name), view.narrator?.opposition ?? []];
  const everyone = [...heroes, ...opposition];
  const page = opened ?? (everyone.length ? undefined : "import");
  const asked = typeof page === "object" && everyone.includes(page.name) ? page.name : everyone[0];
  const name = typeof page === "string" ? null : (asked ?? null);
  const sheet = useOpenSheet(name);
  const open = (who: string) => onOpen({ name: who });
  const add = async (hidden: boolean) => {
    if (!(await link.do("add", { members: [{ character: { name: typed }, hidden }] }))) return;
    open(tidied(typed));
    setTyped("");
  };
  const list = (heading: string, names: string[]) => {
    const found = names.filter((each) => folded(each).includes(folded(typed)));
    return (
      found.length > 0 && (
        <fieldset class="names">
          <legend class="eyebrow">{heading}</legend>
          {found.slice(0, LISTED).map((each) => (
            <Button key={each} pressed={each === name} onTap={() => open(each)}>
              {each}
            </Button>
          ))}
          {found.length > LISTED && (
            <p class="muted small">And {found.length - LISTED} more: type to find them.</p>
          )}
        </fieldset>
      )
    );
  };
  return (
    <div class="two-panes">
      <div class="stack">
        <div class="row nowrap">
          <Button class="grow" pressed={page === "import"} onTap={() => onOpen("import")}>
            Import
          </Button>
          <Button class="grow" pressed={page === "create"} onTap={() => onOpen("create")}>
            Create
          </Button>
        </div>
        <Input
          label="Find or add a character"
          hideLabel
          placeholder="Find or add a name"
          value={typed}
          onType={setTyped}
        />
        {typed.trim() && !everyone.some((each) => folded(each) === folded(typed)) && (
          <div class="row">
            <Button onTap={() => add(false)}>Add as a hero</Button>
            <Button onTap={() => add(true)}>Add hidden</Button>
          </div>
        )}
        {list("Heroes", heroes)}
        {list("Hidden from players", opposition)}
      </div>
      <div>
        {page === "import" && <Importer onAdded={open} />}
        {page === "create" && <Builder onAdded={open} />}
        {sheet && (
          <CharacterSheet key={sheet.key} sheet={sheet} onRenamed={open}>
            <Button onTap={() => link.do("hide", { who: sheet.name, hidden: !sheet.hidden })}>
              {sheet.hidden ? "Make a hero, seen by all" : "Hide from players"}
            </Button>
            <Button class="quiet danger" onTap={() => link.do("remove", { who: sheet.name })}>
              Remove from the campaign
            </Button>
          </CharacterSheet>
        )}
      </div>
    </div>
  );
}

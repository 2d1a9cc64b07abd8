import { useLink, useOpenSheet, useOpposition, useView } from "../context";
import { Builder } from "../importer/builder";
import { Importer } from "../importer/importer";
import { Button, Input, Menu } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { Portrait } from "../parts/pictures";
import { folded, STANDINGS } from "../parts/words";
import { CharacterSheet } from "../sheet/sheet";
import type { Member, Standing } from "../view";

const LISTED = 40;

/** A sheet by its key, or a way to add one. */
export type Opened = number | "import" | "create" | null;

export function Cast({
  opened,
  onOpen,
  onContest,
}: {
  opened: Opened;
  onOpen(what: Opened): void;
  onContest(): void;
}) {
  const [link, { heroes }, opposition] = [useLink(), useView(), useOpposition()];
  const [typed, setTyped] = useDraft("find a character", "");
  const everyone = [...heroes, ...opposition];
  const page = opened ?? (everyone.length ? null : "import");
  const shown =
    typeof page === "string" ? undefined : (everyone.find(({ key }) => key === page) ?? everyone[0]);
  const sheet = useOpenSheet(shown?.key);
  const onAdded = (_: string[], [key]: number[]) => onOpen(key ?? null);
  const add = async (standing: Standing) => {
    const added = await link.do("add", { members: [{ character: { name: typed }, standing }] });
    if (!added) return;
    onAdded([], added.result);
    setTyped("");
  };
  const list = (heading: string, members: Member[]) => {
    const found = members.filter((each) => folded(each.name).includes(folded(typed)));
    return (
      found.length > 0 && (
        <fieldset key={heading} class="names">
          <legend class="eyebrow">{heading}</legend>
          {found.slice(0, LISTED).map((each) => (
            <Button key={each.key} pressed={each.key === shown?.key} onTap={() => onOpen(each.key)}>
              <Portrait of={each} />
              {each.name}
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
        {typed.trim() && !everyone.some((each) => folded(each.name) === folded(typed)) && (
          <div class="row">
            <Button onTap={() => add("hero")}>Add as a hero</Button>
            <Button onTap={() => add("known")}>Add as known</Button>
            <Button onTap={() => add("hidden")}>Add hidden</Button>
          </div>
        )}
        {STANDINGS.map(({ standing, heading }) =>
          list(
            heading,
            standing === "hero" ? heroes : opposition.filter((each) => each.standing === standing),
          ),
        )}
      </div>
      <div>
        {page === "import" && <Importer onAdded={onAdded} />}
        {page === "create" && <Builder onAdded={onAdded} />}
        {sheet && (
          <CharacterSheet key={sheet.key} sheet={sheet} onContest={onContest}>
            <Menu
              label="Standing"
              hideLabel
              value={sheet.standing}
              options={STANDINGS.map(({ standing, meaning }) => [standing, meaning])}
              onPick={(standing) =>
                link.do("set_standing", { who: sheet.key, standing: standing as Standing })
              }
            />
            <Button class="quiet danger" onTap={() => link.do("remove", { who: sheet.key })}>
              Remove from the campaign
            </Button>
          </CharacterSheet>
        )}
      </div>
    </div>
  );
}

import { useState } from "preact/hooks";
import { useIsNarrator, useLink, useOpenSheet, useView } from "../context";
import type { Args } from "../link";
import { Button, Choice, Dialog, Menu, More, Tick } from "../parts/controls";
import { Field } from "../parts/field";
import { Rated } from "../parts/marks";
import { DraftScope } from "../parts/memory";
import { CATEGORY_CHOICES, plural, signed } from "../parts/words";
import type { Category } from "../view";
import type { AbilityView, FaceView, SheetView } from "../wire";
import { FlawMoves, ResourceMoves, usePlaysAims } from "./aims";
import { ContestWith } from "./contest";
import { Known } from "./known";
import { CharacterSheet } from "./sheet";

interface Props {
  sheet: SheetView;
  ability: AbilityView;
  open: boolean;
  onToggle(): void;
  onContest?(): void;
}

export function AbilityRow(props: Props) {
  const { sheet, ability, open, onToggle, onContest } = props;
  const [link, narrator, { rules, seat }] = [useLink(), useIsNarrator(), useView()];
  const aims = usePlaysAims();
  const resource = aims && sheet.standing === "community" && !ability.flaw;
  const flaw = aims && sheet.standing === "hero" && ability.flaw;
  const words = (
    <>
      <span class="grow">
        {ability.is_keyword ? <b>{ability.name}</b> : ability.name}
        {Boolean(ability.bonus) && <small class="muted"> {signed(ability.bonus ?? 0)}</small>}
        {ability.note && <small class="muted block">{ability.note}</small>}
      </span>
      {ability.figure?.aside && <small class="muted">{ability.figure.aside}</small>}
      <Rated rating={ability.figure ?? ability.rating} />
    </>
  );
  return (
    <li class={open ? "open" : ""}>
      <div class="ability">
        {!rules.boxes ? null : narrator ? (
          <Tick
            on={Boolean(ability.checked)}
            onTap={(checked) => link.do("check", { who: sheet.key, ability: ability.key, checked })}
          >
            <span class="sr">Box for {ability.label}</span>
          </Tick>
        ) : (
          <span
            class={`box ${ability.checked ? "checked" : ""}`}
            role="img"
            aria-label={ability.checked ? "Checked" : "Clear"}
          />
        )}
        {narrator || (resource && seat.name) || (!sheet.read_only && (onContest || flaw || rules.raises)) ? (
          <button type="button" class="line" aria-expanded={open} onClick={onToggle}>
            {words}
          </button>
        ) : (
          <span class="line">{words}</span>
        )}
        {ability.about?.map((face) => (
          <About key={face.name} face={face} />
        ))}
      </div>
      {open && (
        <div class="editor stack">
          <DraftScope.Provider value={`ability ${sheet.key} ${ability.key}`}>
            {flaw && <FlawMoves sheet={sheet} ability={ability} />}
            {resource && <ResourceMoves sheet={sheet} ability={ability} />}
            {onContest && !flaw && !resource && (
              <ContestWith
                sheet={sheet}
                ability={ability}
                onDone={() => {
                  onToggle();
                  onContest();
                }}
              />
            )}
            {narrator && <Editor {...props} />}
          </DraftScope.Provider>
          <Raise {...props} />
        </div>
      )}
    </li>
  );
}

/** The way to someone whom an ability names. */
function About({ face }: { face: FaceView }) {
  const [open, setOpen] = useState(false);
  const sheet = useOpenSheet(useIsNarrator() && open ? face.key : undefined);
  return (
    <>
      <Button class="quiet" label={`About ${face.name}`} onTap={() => setOpen(true)}>
        ↗
      </Button>
      {open && (
        <Dialog title={face.name} onClose={() => setOpen(false)}>
          {sheet ? <CharacterSheet sheet={sheet} /> : <Known sheet={face} />}
        </Dialog>
      )}
    </>
  );
}

function Editor({ sheet, ability, onToggle }: Props) {
  const [link, { rules }] = [useLink(), useView()];
  const whose = { who: sheet.key, ability: ability.key };
  const edit = (changes: Omit<Args<"edit_ability">, "who" | "ability">) =>
    link.do("edit_ability", { ...whose, ...changes });
  const keywords = sheet.abilities.filter((each) => !each.keyword && each.key !== ability.key);
  const rating = ability.bonus === undefined ? (ability.rating?.written ?? "") : signed(ability.bonus);
  return (
    <>
      <div class="row">
        <Field class="grow" label="Name" value={ability.name} onSave={(name) => edit({ name })} />
        <Field class="short" label="Rating" value={rating} onSave={(text) => edit({ rating: text })} />
      </div>
      {rules.boxes && (
        <Choice<Category | "">
          label="Category"
          value={ability.category ?? ""}
          options={[...CATEGORY_CHOICES, ["", "None"] as const]}
          onPick={(category) => edit({ category })}
        />
      )}
      <More id="details" summary="Keyword, follower, flaw, note, section">
        {!sheet.abilities.some((each) => each.keyword === ability.label) && (
          <Menu
            label="Under the keyword"
            value={`${keywords.find((each) => each.label === ability.keyword)?.key ?? ""}`}
            options={[["", "None"], ...keywords.map((each) => [`${each.key}`, each.label] as const)]}
            onPick={(key) => edit({ keyword: key && Number(key) })}
          />
        )}
        <Field
          label="Belongs to the follower"
          value={ability.follower ?? ""}
          onSave={(follower) => edit({ follower })}
        />
        <Field label="Note" value={ability.note ?? ""} onSave={(note) => edit({ note })} />
        <Field
          label="Section"
          placeholder="Such as Magic or Relationships"
          value={ability.section ?? ""}
          onSave={(section) => edit({ section })}
        />
        <Tick on={Boolean(ability.flaw)} onTap={(flaw) => edit({ flaw })}>
          A flaw
        </Tick>
      </More>
      <div class="row spread">
        <Button
          class="quiet danger"
          onTap={async () => (await link.do("remove_ability", whose)) && onToggle()}
        >
          Remove
        </Button>
        <Button onTap={onToggle}>Done</Button>
      </div>
    </>
  );
}

function Raise({ sheet, ability }: Props) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const raise = (by: number) => {
    const args = { who: sheet.key, ability: ability.key, by };
    return narrator
      ? link.do("raise_ability", { ...args, revision: sheet.revision })
      : link.do("ask_to_raise", args);
  };
  if (!rules.raises || sheet.read_only || ability.follows_sheet) return null;
  if (ability.raised) return <p class="muted small">It has been raised this session.</p>;
  const times = ability.is_keyword ? rules.features.keyword_cost : 1;
  const costs = rules.features.raise_costs.map((cost, place) => [place + 1, cost * times] as const);
  return (
    <fieldset class="row">
      <legend class="eyebrow">{narrator ? "Raise it" : "Ask to raise it"}</legend>
      {costs.map(([by, cost]) => (
        <Button key={by} disabled={cost > sheet.points} onTap={() => raise(by)}>
          +{by}: {plural(cost, rules.point_name)}
        </Button>
      ))}
    </fieldset>
  );
}

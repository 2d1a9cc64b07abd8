import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { useIsNarrator, useLink, useView } from "../context";
import { Button, Choice, Input, More } from "../parts/controls";
import { Field } from "../parts/field";
import { afflictions, Points, terms } from "../parts/marks";
import { DraftScope, useDraft } from "../parts/memory";
import { Portrait } from "../parts/pictures";
import type { AbilityView, SheetView } from "../wire";
import { AbilityRow } from "./ability";
import { HelpRecover, Offset, OnContest, Recover, usePlaysAims } from "./aims";
import { NewFollower, RenameFollower } from "./follower";
import { AT_A_GLANCE, type Grouping, grouped, matching, UNSORTED } from "./groups";
import { Advances, Growth } from "./growth";
import { NewAbility, newIn, useMayAdd } from "./new-ability";
import { PlotEdit } from "./plot";
import { Story } from "./story";

interface Props {
  sheet: SheetView;
  /** Without the name, portrait and points, for a page that has them in its heading. */
  bare?: boolean;
  /** With this, a tapped ability can start or propose a contest. It is called once one has. */
  onContest?(): void;
  /** More buttons for the foot of the sheet. */
  children?: ComponentChildren;
}

export function CharacterSheet(props: Props) {
  return (
    <DraftScope.Provider value={useContext(DraftScope) === null ? null : `sheet ${props.sheet.key}`}>
      <OnContest.Provider value={props.onContest}>
        <Sheet {...props} />
      </OnContest.Provider>
    </DraftScope.Provider>
  );
}

function Sheet({ sheet, bare, onContest, children }: Props) {
  const [link, narrator, { boxes, features }, { bout }] = [
    useLink(),
    useIsNarrator(),
    useView().rules,
    useView(),
  ];
  const [aims, adds] = [usePlaysAims(), useMayAdd()];
  const [typed, setTyped] = useDraft("find", "");
  const [chosen, setGrouping] = useState<Grouping>();
  // The open row stays where it was, whatever is typed into it: moving it would take the focus away.
  const [open, setOpen] = useDraft<Pick<AbilityView, "key" | "follower" | "section"> | null>("open", null);
  const found = matching(sheet.abilities, typed);
  const listed = sheet.abilities.flatMap((each) =>
    each.key === open?.key
      ? { ...each, follower: open.follower, section: open.section }
      : found.includes(each)
        ? each
        : [],
  );
  const finding = sheet.read_only || !adds ? "Find an ability" : "Find or add an ability";
  const followers = [...new Set(sheet.abilities.flatMap((each) => each.follower ?? []))];
  const hasKeywords = sheet.abilities.some((each) => each.keyword || each.section);
  const sorted = boxes && (!hasKeywords || sheet.abilities.some((each) => each.category));
  const grouping = (boxes && chosen) || (sorted ? "category" : "keyword");
  const groups = grouped(listed, grouping, undefined, sheet.abilities);

  const add = async () => {
    const wanted = newIn(sheet, typed);
    if (wanted && (await link.do("add_ability", { who: sheet.key, ...wanted }))) setTyped("");
  };
  // On a phone the abilities come first. The place of the box never depends on what is typed in it.
  const last = bare && sheet.count <= AT_A_GLANCE;
  const finder = (
    <>
      <div class="row">
        <Input
          class="grow"
          label={finding}
          hideLabel
          placeholder={finding}
          shortcut="f"
          value={typed}
          onType={(text) => {
            setTyped(text);
            setOpen(null);
          }}
          onDone={(enter) => enter && narrator && !found.length && add()}
        />
        {hasKeywords && boxes && (
          <Choice<Grouping>
            label="Group abilities"
            hideLabel
            value={grouping}
            onPick={setGrouping}
            options={[
              ["category", "By category"],
              ["keyword", sheet.abilities.some((each) => each.section) ? "By section" : "By keyword"],
            ]}
          />
        )}
      </div>
      {!sheet.read_only && <NewAbility sheet={sheet} typed={typed} onAdded={() => setTyped("")} />}
    </>
  );
  return (
    <section class="card sheet stack" aria-label={`Sheet of ${sheet.name}`}>
      {bare ? <h2 class="sr">Your sheet</h2> : <Heading sheet={sheet} />}
      {sheet.standing === "hidden" &&
        bout?.contest?.contestants.some(({ key }) => key === sheet.key) &&
        !bout.contest.over && (
          <p class="warning small">
            The table sees this name, and any new one, while their contest is in play.
          </p>
        )}
      <Growth sheet={sheet} />
      <Afflictions sheet={sheet} />
      <Offset hero={sheet} />
      {!last && finder}
      {narrator && !sheet.abilities.length && !typed && (
        <p class="muted">No abilities yet. Type one above, such as “Haggle 17”.</p>
      )}
      <div class="groups">
        {groups.map(({ id, heading, category, abilities }) => (
          <div key={id}>
            <h3 class="eyebrow">
              {id === UNSORTED && sheet.standing === "community" && aims ? "Resources" : heading}{" "}
              {category && sheet.downgraded.includes(category) && <span class="tag hurt">downgraded</span>}
            </h3>
            <ul>
              {abilities.map(({ key, follower, section }) => (
                <AbilityRow
                  key={key}
                  sheet={sheet}
                  ability={sheet.abilities.find((each) => each.key === key) as AbilityView}
                  open={open?.key === key}
                  onContest={onContest}
                  onToggle={() => setOpen(open?.key === key ? null : { key, follower, section })}
                />
              ))}
            </ul>
          </div>
        ))}
      </div>
      {last && !sheet.read_only && finder}
      {sheet.secrets && <p class="secret">{sheet.secrets}</p>}
      <Advances sheet={sheet} />
      {!sheet.read_only && (
        <More id="story" summary={narrator ? "Notes, portrait and conditions" : "Notes and portrait"}>
          <Story sheet={sheet} />
        </More>
      )}
      {narrator && (
        <More id="follower" summary={followers.length ? "Add or rename a follower" : "Add a follower"}>
          {followers.map((follower, place) => (
            <RenameFollower key={place} who={sheet.key} follower={follower} />
          ))}
          <NewFollower who={sheet.key} />
        </More>
      )}
      <div class="row">
        {bare && <Spend sheet={sheet} />}
        {sheet.standing === "hero" && !sheet.read_only && (
          <>
            {features.plot_edits && <PlotEdit sheet={sheet} />}
            <HelpRecover />
          </>
        )}
        {narrator && sheet.fresh < sheet.count && (
          <Button onTap={() => link.do("clear_boxes", { who: sheet.key })}>Clear all boxes</Button>
        )}
        {children}
      </div>
    </section>
  );
}

function Heading({ sheet }: Props) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const who = sheet.key;
  // Only in a coin contest does the opposition spend points.
  const spends = sheet.standing === "hero" || (narrator && (rules.boxes || sheet.points > 0));
  const rename = (name: string) => link.do("rename", { who, name });
  return (
    <>
      <div class="row">
        <Portrait of={sheet} />
        <h2 class="grow wide">
          {narrator ? (
            <Field class="title" label="Character’s name" hideLabel value={sheet.name} onSave={rename} />
          ) : (
            sheet.name
          )}
        </h2>
        {spends && (
          <Points
            points={sheet.points}
            spelt
            shared={rules.settings.shared_pool && sheet.standing === "hero"}
          />
        )}
        {spends && <Spend sheet={sheet} />}
        {narrator && spends && (
          <Button
            repeats
            label={`Award a ${rules.point_name}`}
            onTap={() => link.do("award", { who, points: 1 })}
          >
            Award
          </Button>
        )}
      </div>
      {sheet.description && <p class="muted prose">{sheet.description}</p>}
    </>
  );
}

function Spend({ sheet }: Props) {
  const [link, narrator, { rules }] = [useLink(), useIsNarrator(), useView()];
  const [asking, setAsking] = useState(false); // a player has no Undo, so is asked first
  const spend = async () => (await link.do("award", { who: sheet.key, points: -1 })) && setAsking(false);
  if (sheet.read_only) return null;
  return (
    <>
      <Button
        repeats={narrator}
        label={`Spend a ${rules.point_name}`}
        disabled={!sheet.points}
        onTap={narrator ? spend : () => setAsking(!asking)}
      >
        Spend{!narrator && " a point"}
      </Button>
      {asking && (
        <div class="news stack whole">
          <p>
            {rules.settings.improvement === "points" && "To buy an ability, type its name in the box. "}
            In a contest you are offered the point when it can help.
          </p>
          <div class="row">
            <Button onTap={spend}>Spend 1 on something else</Button>
            <Button class="quiet" onTap={() => setAsking(false)}>
              Keep it
            </Button>
          </div>
        </div>
      )}
    </>
  );
}

function Afflictions({ sheet }: Props) {
  const [link, narrator] = [useLink(), useIsNarrator()];
  return (
    <div class="row">
      {afflictions(sheet).map(({ what, words, tag, benefit }, index) => (
        <span key={index} class="row tight whole">
          <span class={tag}>{words}</span>
          <small class="muted grow">{sheet.conditions.filter(({ name }) => name === what).map(terms)}</small>
          {narrator && (
            <Button
              class="quiet"
              label={`${benefit ? "Clear" : "Mend"}: ${words}`}
              onTap={() => link.do("mend", { who: sheet.key, what })}
            >
              {benefit ? "Clear" : "Mend"}
            </Button>
          )}
          {!sheet.read_only && <Recover hero={sheet} what={what} />}
        </span>
      ))}
    </div>
  );
}

import { useRef, useState } from "preact/hooks";
import { Button, Choice, Input, Menu } from "../parts/controls";
import { useDraft } from "../parts/memory";
import { nameAndRating } from "../parts/words";
import { type DraftProps, withRow } from "./draft";

const EXAMPLES = {
  Ability: "Honest Face",
  Keyword: "Caravan Trader",
  Flaw: "Cannot Refuse a Dare",
  Follower: "Sniff Out Trouble",
};
type Kind = keyof typeof EXAMPLES;
const KINDS = (Object.keys(EXAMPLES) as Kind[]).map((kind) => [kind, kind] as const);

/** Nobody starts an ability below 6, so in "Plan 2" the number is part of the name. */
const rowFrom = (typed: string) => (/ [0-5]$/.test(typed) ? { name: typed } : nameAndRating(typed));

/** Creating by list: name one thing after another. */
export function Listing({ draft, onChange }: DraftProps) {
  const [kind, setKind] = useState<Kind>("Ability");
  const [name, setName] = useDraft("listing", "");
  const [follower, setFollower] = useDraft("listing follower", "");
  const [under, setUnder] = useState("");
  const entry = useRef<HTMLDivElement>(null);
  const keywords = draft.rows.filter((row) => row.is_keyword);
  const keyword = keywords.find((row) => String(row.id) === under);
  const ready = name.trim() && (kind !== "Follower" || follower.trim());
  const add = () => {
    if (!ready) return;
    const fields = {
      Ability: { under: keyword?.id },
      Keyword: { is_keyword: true },
      Flaw: { flaw: true },
      Follower: { follower },
    }[kind];
    const names = name.split(",").flatMap((each) => each.trim() || []);
    onChange(names.reduce((longer, each) => withRow(longer, { ...rowFrom(each), ...fields }), draft));
    setName("");
    entry.current?.querySelector("input")?.focus();
  };
  return (
    <div class="prompt stack listing">
      <Choice label="What to add" hideLabel value={kind} options={KINDS} onPick={setKind} />
      {kind === "Follower" && <Input label="Follower’s name" value={follower} onType={setFollower} />}
      <div ref={entry} class="row nowrap end">
        <Input
          class="grow"
          label={kind === "Follower" ? "Something they can do" : `New ${kind.toLowerCase()}`}
          placeholder={`Such as ${EXAMPLES[kind]}`}
          value={name}
          onType={setName}
          onDone={(enter) => enter && add()}
        />
        <Button class="primary unbroken" disabled={!ready} onTap={add}>
          Add
        </Button>
      </div>
      {kind === "Ability" && keywords.length > 0 && (
        <Menu
          label="Where it goes"
          hideLabel
          value={keyword ? under : ""}
          options={[
            ["", "On its own"],
            ...keywords.map(({ id, name }) => [String(id), `Under ${name}`] as const),
          ]}
          onPick={setUnder}
        />
      )}
    </div>
  );
}

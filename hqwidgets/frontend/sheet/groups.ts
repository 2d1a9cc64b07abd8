import { capital, folded } from "../parts/words";
import { CATEGORIES, type Category } from "../view";
import type { AbilityView } from "../wire";

export type Grouping = "category" | "keyword";

export const UNSORTED = "unsorted"; // the id of the group that holds the rest
export const AT_A_GLANCE = 12; // more abilities than this are found by typing, so the box comes first

export const matching = (abilities: AbilityView[], text: string) =>
  abilities.filter((each) =>
    folded(`${each.label} ${each.keyword ?? ""} ${each.section ?? ""}`).includes(folded(text)),
  );

interface Group {
  /** Stays the same when a keyword is renamed, so that the rows under it are not rebuilt. */
  id: string;
  heading: string;
  category?: Category;
  abilities: AbilityView[];
}

/** Abilities under their headings, with the `first` category ahead of the others. */
export function grouped(shown: AbilityView[], by: Grouping, first?: Category, all = shown): Group[] {
  const groups = new Map<string, Group>();
  const group = (id: string, heading: string, category?: Category) =>
    groups.get(id) ?? (groups.set(id, { id, heading, category, abilities: [] }).get(id) as Group);
  const ofCategory = (category: Category) => group(category, capital(category), category);
  for (const category of by === "category" ? [first ?? [], CATEGORIES].flat() : []) ofCategory(category);
  const keys = new Map(all.map((each) => [each.label, each.key]));
  const sections = new Map(all.map((each) => [each.label, each.is_keyword && each.section]));
  const groupOf = ({ follower, category, keyword, is_keyword, label, section }: AbilityView) => {
    const under = keyword ?? (is_keyword ? label : undefined);
    if (follower) return group(`follower ${follower}`, `Follower: ${follower}`);
    const titled = sections.get(under ?? label) || section;
    if (titled && !(by === "category" && category)) return group(`section ${titled}`, titled);
    if (by === "keyword" && under) return group(`keyword ${keys.get(under)}`, under);
    return by === "category" && category ? ofCategory(category) : group(UNSORTED, "Abilities");
  };
  for (const ability of shown.filter((each) => !each.flaw)) groupOf(ability).abilities.push(ability);
  for (const flaw of shown.filter((each) => each.flaw)) group("flaws", "Flaws").abilities.push(flaw);
  return [...groups.values()].filter((each) => each.abilities.length);
}

/** All that a condition can bear on: sections, categories, and then each ability. */
export const namesOf = (abilities: AbilityView[]) => [
  ...new Set(
    (["section", "category", "label"] as const).flatMap((by) => abilities.flatMap((each) => each[by] ?? [])),
  ),
];

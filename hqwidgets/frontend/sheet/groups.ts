import { capital, folded } from "../parts/words";
import { type Ability, CATEGORIES, type Category } from "../view";

export type Grouping = "category" | "keyword";

export const matching = (abilities: Ability[], text: string) =>
  abilities.filter((each) => folded(`${each.label} ${each.keyword ?? ""}`).includes(folded(text)));

/** Abilities under their headings, with the `first` category ahead of the others. */
export function grouped(abilities: Ability[], by: Grouping, first?: Category): [string, Ability[]][] {
  const order = by === "category" ? [first ?? [], CATEGORIES].flat().map(capital) : [];
  const groups = new Map<string, Ability[]>(order.map((heading) => [heading, []]));
  const flaws: Ability[] = [];
  for (const ability of abilities) {
    const keyword = ability.keyword ?? (ability.is_keyword ? ability.label : undefined);
    const own = by === "category" ? ability.category && capital(ability.category) : keyword;
    const heading = ability.follower ? `Follower: ${ability.follower}` : (own ?? "Abilities");
    if (!groups.has(heading)) groups.set(heading, []);
    (ability.flaw ? flaws : groups.get(heading))?.push(ability);
  }
  return [...groups, ["Flaws", flaws] as [string, Ability[]]].filter(([, members]) => members.length);
}

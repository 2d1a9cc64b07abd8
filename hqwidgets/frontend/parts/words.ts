import { CATEGORIES } from "../view";

export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
export const signed = (amount: number) => (amount < 0 ? `−${-amount}` : `+${amount}`);
export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function percent(chance: number) {
  const rounded = Math.round(chance * 100);
  return rounded === 0 && chance > 0 ? "<1%" : rounded === 100 && chance < 1 ? ">99%" : `${rounded}%`;
}

/** A typed number, in any way that the pages write one. What is none goes up as it is, for Python to refuse. */
export function typedNumber(text: string) {
  const plain = text.replace(/[−–]/g, "-").replace(/[\s%]/g, "");
  return (/^([+-]?\d+)?$/.test(plain) ? Number(plain) : text) as number;
}

/** "Climb 17" or "Throw +2" as a name and a rating. */
export function nameAndRating(typed: string) {
  const [, name = typed.trim(), rating = ""] =
    typed.trim().match(/^(.*[^\s:]):? +([+−-]?\d{1,3}(?:[wm]\d{0,2})?)$/i) ?? [];
  return { name, rating };
}

/** Letters whose marks are part of them, so that Unicode does not take them apart. */
const UNACCENTED: Record<string, string> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/** For finding: case and accents make no difference. */
export const folded = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[øłđðħıßæœþ]/g, (letter) => UNACCENTED[letter] ?? letter)
    .trim();

/** Hebrew or Arabic words with a mark after them, so that "3W2" does not lose its 3 to their direction. */
export const beforeANumber = (words: string) => (/[\u0590-\u08ff]/.test(words) ? `${words}\u200e` : words);

/** The class that colours an outcome: blue for victory and rust for defeat, darker as it grows. */
export const tone = (rank: number) =>
  rank ? `${rank > 0 ? "win" : "lose"} degree-${Math.min(4, Math.abs(rank))}` : "even";

export const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

export const CATEGORY_CHOICES = CATEGORIES.map((each) => [each, capital(each)] as const);

export const STANDINGS = [
  { standing: "hero", heading: "Heroes", meaning: "A hero, with points and a player’s link" },
  { standing: "known", heading: "Known", meaning: "Known: players see a name, portrait and description" },
  { standing: "hidden", heading: "Hidden from players", meaning: "Hidden from players" },
  { standing: "community", heading: "Communities", meaning: "A community: players see its sheet" },
  { standing: "retired", heading: "Retired", meaning: "Retired: remembered, but out of the story" },
] as const;

export const PRESETS: Record<string, string> = {
  lite: "Lite",
  hq1: "HeroQuest 1",
  hq2: "HeroQuest 2",
  glorantha: "Glorantha",
  questworlds: "QuestWorlds",
};

export const dotted = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" · ");

/** The shapes that campaign/views sends. */

export type Side = 0 | 1;
export type Pair<T> = [T, T];
export type Category = "physical" | "mental" | "social";
export type Instigator = "first" | "second" | "both";
export const SIDES: Pair<Side> = [0, 1];
export const CATEGORIES: Category[] = ["physical", "mental", "social"];

export const withSide = <T>([one, two]: Pair<T>, side: Side, value: T): Pair<T> =>
  side ? [one, value] : [value, two];

export interface Rating {
  total: number;
  written: string;
}

export interface Ability {
  label: string;
  name: string;
  augment: number;
  rating?: Rating;
  bonus?: number;
  category?: Category;
  keyword?: string;
  is_keyword?: boolean;
  flaw?: boolean;
  follower?: string;
  checked?: boolean;
  note?: string;
}

export interface Hero {
  name: string;
  points: number;
  fresh: number;
  count: number;
  downgraded: Category[];
  conditions: { name: string; effect: string; benefit: boolean }[];
  out_of_play: boolean;
}

export interface Sheet extends Hero {
  revision: number;
  abilities: Ability[];
  description: string;
  notes: string;
  portrait: number;
  key?: number;
  hidden?: boolean;
  secrets?: string;
}

export interface Contestant {
  name: string;
  side: Side;
  hero: boolean;
  ability: string;
  rating?: Rating;
  parts?: [string, number][];
  bumps_down?: number;
}

export interface Augment {
  owner: string;
  ability: string;
  strong: boolean;
}

/** As the Narrator sees it. A player gets only the fields of a contestant. */
export interface Entry extends Contestant {
  appropriate: boolean;
  downgraded: boolean;
  modifier: number;
  augments: Augment[];
  conditions: string[];
  resistance: Rating | null;
  abilities: number;
  hero_points: number;
}

export interface Outcome {
  name: string;
  rank: number;
  headline: string;
}

interface Framing {
  kind: string;
  title: string;
  goal: string;
  category: Category;
  instigator: Instigator;
}

export interface Frame extends Framing {
  entries: Entry[];
  outcomes?: Outcome[];
  problem?: string;
}

export interface Offer {
  verb: string;
  by: string;
  choice: string;
  pairing: number;
  label: string;
  note?: string;
  blocked?: string;
  dice?: string[];
}

export interface Consequence {
  who: string;
  reason: string;
  category: Category | null;
  check: string[] | null;
  downgrade: boolean;
  condition: { name: string; modifier: number; percent: number; bump_down: boolean } | null;
  out_of_play: boolean;
}

export interface Contest<Board = unknown> extends Framing {
  revision: number;
  ties: string;
  counted: boolean;
  contestants: Contestant[];
  board: Board;
  offers: Offer[];
  waiting_for: string[];
  outcome: Outcome | null;
  why: string;
  over: boolean;
  secret: boolean;
  odds_shown: boolean;
  consequences?: { proposal: Consequence; sentence: string }[];
}

export interface Bout {
  key: number;
  abandoned: boolean;
  notes?: string;
  frame?: Frame;
  contest?: Contest;
  outcomes?: Outcome[];
}

export interface Line {
  text: string;
  aside: string;
  mark: "" | "session" | "contest" | "result";
}

export interface Request {
  key: number;
  text: string;
  yes: string;
  description?: string;
  abilities?: Ability[];
  warnings?: string[];
}

export interface Scene {
  key: number;
  revision: number;
  title: string;
  goal: string;
  kind: string;
  opposition: string[];
  played: boolean;
}

export interface Odds {
  victory: number;
  defeat: number;
  assumption: string;
  outcomes: { label: string; rank: number; chance: number }[];
}

export interface Settings extends Record<string, string | number | boolean | null> {
  based_on: string;
  board: string;
  augment: string;
  resistance: number;
  session_points: number;
  shared_pool: boolean;
  real_dice: boolean;
}

export interface View {
  seat: { role: "narrator" | "player" | "screen"; name: string | null };
  title: string;
  session: number;
  rules: {
    settings: Settings;
    house_rules: boolean;
    point_name: string;
    raise_costs: Pair<number>[];
    resistances: (Rating & { name: string })[];
    kinds: { kind: string; title: string; many: boolean; rated: boolean }[];
  };
  heroes: Hero[];
  sheets: Sheet[];
  bout: Bout | null;
  chronicle?: Line[];
  requests?: Request[];
  results?: (Outcome & { goal: string })[];
  narrator?: {
    undo: { id: number; label: string } | null;
    redo: { id: number; label: string } | null;
    opposition: string[];
    waiting: { key: number; title: string }[];
    scenes: Scene[];
  };
}

/** The shapes that widgets/explorer.py sends, and the way back to its traits. */
import { useRef, useState } from "preact/hooks";
import { useLink, useView } from "../context";
import type { Category, Instigator, Odds, Pair, Rating } from "../view";

export type Ties = "instigator" | "lowest" | "highest";
export type Play = "best" | "always" | "never";

export interface Controls {
  kind: "d20" | "coins";
  party: boolean;
  rules: string | null;
  instigator: Instigator;
  /** A total, or on its way up whatever was typed. */
  rating: number | string;
  resistance: number | string;
  ties: Ties | null;
  wanted: number;
  coins: Pair<number>;
  uses: Pair<number>;
  play: Pair<Play>;
  sheets: Pair<string | null>;
  category: Category;
  relevant: Record<string, string[]>;
}

export interface Way {
  ties: Ties;
  instigator: Instigator;
}

export interface D20Page {
  odds: Odds;
  bars: (Way & { odds: Odds })[];
  worth: { label: string; victory: number }[];
  grid: { ranks: number[]; results: Pair<string[]> };
  curves: { ratings: Rating[]; lines: (Way & { victory: number[] })[] };
  found: Rating & { victory: number };
}

export type CoinOdds = Odds & { stalemate: number };

export interface CoinSide {
  name: string;
  points: number;
  uses: number;
  downgraded: boolean;
  abilities: { label: string; checked: boolean }[];
  relevant: string[];
  worth: { label: string; odds: CoinOdds }[];
}

export interface CoinPage {
  odds: CoinOdds;
  sides: Pair<CoinSide>;
}

export interface Strength {
  rating: Rating;
  best: string;
  relevant: string[];
  uses: number;
  unsorted: boolean;
}

export type Matchup = Strength & { victory: number; defeat: number; outmatched: boolean };
export type PartyRow = Strength & { category: Category; thin: boolean; cells: Matchup[] };

export interface PartyPage {
  opposition: string[];
  heroes: { name: string; rows: PartyRow[] }[];
  left_out: number;
  assumption: string;
}

interface Explored {
  controls: Controls;
  ratings: Pair<Rating>;
  own_preset: string;
  point_name: string;
  cast: string[];
  d20?: D20Page;
  coins?: CoinPage;
  party?: PartyPage;
  problem?: string;
}

export interface Steering {
  controls: Controls;
  set(changes: Partial<Controls>): Promise<boolean>;
}

export const TIE_RULES: [Ties, string][] = [
  ["lowest", "Lowest roll"],
  ["instigator", "Instigator"],
  ["highest", "Highest roll"],
];

export const useExplored = () => useView() as unknown as Explored;

/** To two places, which is exact for 400 rolls, and never rounded to impossible or certain. */
export function precise(chance: number) {
  const rounded = Number((chance * 100).toFixed(2));
  return rounded === 0 && chance > 0 ? "<0.01%" : rounded === 100 && chance < 1 ? ">99.99%" : `${rounded}%`;
}

/**
 * The controls move at once, but only one request is in flight. Changes made meanwhile are merged into the
 * next, so that a dragged slider never builds up a queue of stale positions.
 */
export function useSteering(): Steering {
  const [link, { controls }] = [useLink(), useExplored()];
  const [unconfirmed, setUnconfirmed] = useState<Partial<Controls>>({});
  const waiting = useRef<Partial<Controls>>(undefined);
  const sending = useRef<Promise<boolean>>(undefined);
  const drain = async () => {
    let accepted = true;
    while (waiting.current) {
      const changes = waiting.current;
      waiting.current = undefined;
      accepted = Boolean(await link.do("explore", changes));
    }
    sending.current = undefined;
    setUnconfirmed({});
    return accepted;
  };
  const set = (changes: Partial<Controls>) => {
    waiting.current = { ...waiting.current, ...changes };
    setUnconfirmed((earlier) => ({ ...earlier, ...changes }));
    sending.current ??= drain();
    return sending.current;
  };
  return { controls: { ...controls, ...unconfirmed }, set };
}

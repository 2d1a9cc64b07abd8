import type { ComponentType } from "preact";
import type { Contest, Contestant, Side } from "../view";

export interface BoardProps<Shown> {
  contest: Contest<Shown>;
}

/** How one kind of contest is drawn. `Shown` is what its rules' `shown()` gives. */
export interface Board<Shown> {
  /** Its name on a button. */
  name: string;
  /** What it is good for, in a few words. */
  blurb: string;
  /** The state of play, which every seat sees. */
  Table: ComponentType<BoardProps<Shown>>;
  /** The moves on offer to this seat. */
  Moves: ComponentType<BoardProps<Shown>>;
  /** Reference to stand beside or under the rest. */
  Aside?: ComponentType<BoardProps<Shown>>;
  /** Words for the line above the goal. */
  caption(contest: Contest<Shown>): string;
  /** A line to follow the reason for the result. */
  remark?(contest: Contest<Shown>): string | undefined;
  /** The rule that "Why?" opens, if not the kind's own. */
  topic?(contest: Contest<Shown>): string | undefined;
  /** Whether the dice can be rolled straight from the framing. */
  quick?: boolean;
}

export const sideOf = (contest: Contest, side: Side) =>
  contest.contestants.filter((each) => each.side === side);
export const named = (contest: Contest, name: string) =>
  contest.contestants.find((each) => each.name === name) as Contestant;

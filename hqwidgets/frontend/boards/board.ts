import type { ComponentType } from "preact";
import type { Side } from "../view";
import type { ContestantView, ContestView } from "../wire";

/** A contest whose board is of one kind. */
export type Showing<Shown> = Omit<ContestView, "board"> & { board: Shown };

export interface BoardProps<Shown> {
  contest: Showing<Shown>;
}

/** How one kind of contest is drawn. `Shown` is its view in campaign/views/boards. */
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
  caption(contest: Showing<Shown>): string;
  /** A line to follow the reason for the result. */
  remark?(contest: Showing<Shown>): string | undefined;
  /** The rule that "Why?" opens, if not the kind's own. */
  topic?(contest: Showing<Shown>): string | undefined;
  /** Whether the dice can be rolled straight from the framing. */
  quick?: boolean;
  /** Whether the Narrator can roll for everyone straight from the framing. */
  together?: boolean;
}

export const sideOf = (contest: ContestView, side: Side) =>
  contest.contestants.filter((each) => each.side === side);
export const named = (contest: ContestView, name: string) =>
  contest.contestants.find((each) => each.name === name) as ContestantView;

/** The shapes that lessons/tutor.py sends. Prose comes as HTML. */
import type { D20Page } from "../explorer/exploring";
import type { Odds, View } from "../view";

export interface Listed {
  name: string;
  title: string;
  blurb: string;
  part: string;
  screens: number;
}

export interface Course {
  lessons: Listed[];
  /** Whether this is one lesson by itself, with no course around it. */
  alone: boolean;
  welcome: string;
  heroes: string[];
  ties: { rules: [string, string][]; usual: string };
  seed: number;
}

/** A scratch table after the learner's moves: `views` are the moments since their last, in order. */
export interface Played {
  made: string[];
  views: View[];
  news: string[];
  done: boolean;
  say: string;
}

export interface TieRule extends Pick<D20Page, "grid" | "odds"> {
  ties: string;
  rule: string;
  wins: string;
}

export interface Screen extends Played {
  number: number;
  title: string;
  show: string[];
  ask: string;
  task: string;
  choices?: string[];
  reply?: string;
  why?: string;
  odds?: Odds & { of: string };
  rolls?: TieRule[];
  again?: boolean;
}

export interface Rule {
  topic: string;
  title: string;
  html: string;
}

import type { ContestView } from "../wire";
import type { Board } from "./board";
import { chained } from "./chained";
import { coins } from "./coins";
import { d20 } from "./d20";
import { general } from "./general";
import { group } from "./group";
import { scored } from "./scored";
import { wagered } from "./wagered";

const BOARDS = { coins, d20, group, scored, wagered, chained };

export const boardOf = (kind: string) =>
  (Object.hasOwn(BOARDS, kind) ? BOARDS[kind as keyof typeof BOARDS] : general) as unknown as Board<
    ContestView["board"]
  >;

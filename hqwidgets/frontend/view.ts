/** Names for the small types that wire.ts spells out wherever they are used. */
import type { Features, FrameView, HeroView, Settings, SheetView, View } from "./wire";

export type Side = 0 | 1;
export type Pair<T> = [T, T];
export type Category = NonNullable<FrameView["category"]>;
export type Instigator = FrameView["instigator"];
export type Member = Pick<HeroView, "key" | "name" | "portrait">;
export type Standing = SheetView["standing"];
export const SIDES: Pair<Side> = [0, 1];
export const CATEGORIES: Category[] = ["physical", "mental", "social"];

export const withSide = <T>([one, two]: Pair<T>, side: Side, value: T): Pair<T> =>
  side ? [one, value] : [value, two];

/** Python sends every setting and feature, though it would take them with any left out. */
export type FullView = View & { rules: { settings: Required<Settings>; features: Required<Features> } };

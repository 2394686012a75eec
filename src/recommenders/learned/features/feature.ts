import type { ScoreSource } from "../../score-part.ts";
import type { Column } from "../candidates.ts";
import type { FeatureInputs } from "../feature-inputs.ts";

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** A number for each candidate, or one for the whole request. Only their order matters to a tree. */
export type Measure = (inputs: FeatureInputs) => Column | number;

export interface FeatureGroup {
  readonly name: string;
  /** What an explanation calls its features' contributions. */
  readonly source: ScoreSource;
  /** By name: what the feature means, and how it is measured. */
  readonly features: Readonly<Record<string, readonly [meaning: string, measure: Measure]>>;
}

/** As parts of the largest value: a tree sees one candidate at a time, and cannot compare them. */
export function relative(column: Column): Column {
  const largest = column.reduce((most, value) => Math.max(most, value), 0);
  return largest > 0 ? column.map((value) => value / largest) : column;
}

/** −1 for no items. */
export function meanOf<Item>(
  items: readonly Item[],
  valueOf: (item: Item, index: number) => number,
): number {
  if (items.length === 0) return -1;
  return items.reduce((sum, item, index) => sum + valueOf(item, index), 0) / items.length;
}

/** −1 for no items. */
export function maxOf<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, valueOf(item)), -1);
}

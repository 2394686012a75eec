import { textBytesOf } from "../folksonomy/counts.ts";
import type { FolksonomyData } from "../folksonomy/folksonomy.ts";

/** A trainer's model, with what is known of the posts that it was trained on. */
export interface TrainedModel {
  readonly model: unknown;
  readonly version: number;
  readonly outline: Outline;
}

/** Enough of a data set to tell how much it has changed. */
interface Outline {
  readonly tagCounts: Int32Array;
  readonly textBytes: number;
}

export function outlineOf({ index, vocabulary }: FolksonomyData): Outline {
  return { tagCounts: index.tagCounts, textBytes: textBytesOf(vocabulary) };
}

/**
 * How far the data has moved on: Σ |n(t) now − n(t) then| over Σ n(t) then. Added, deleted and edited
 * posts all count, as do merged tags and users marked as spammers. So do titles imported later.
 */
export function drift(then: Outline, now: Outline): number {
  const countOf = ({ tagCounts }: Outline, tag: number): number =>
    tag < tagCounts.length ? tagCounts[tag] : 0;
  let [changed, assignments] = [0, 0];
  for (let tag = 0; tag < Math.max(then.tagCounts.length, now.tagCounts.length); tag++) {
    changed += Math.abs(countOf(now, tag) - countOf(then, tag));
    assignments += countOf(then, tag);
  }
  // The first title in a large data set is no great change.
  const ofText =
    Math.abs(now.textBytes - then.textBytes) / Math.max(then.textBytes, assignments, 1);
  return Math.max(changed / Math.max(assignments, 1), ofText);
}

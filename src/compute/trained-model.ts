import { textBytesOf } from "../folksonomy/counts.ts";
import type { FolksonomyData } from "../folksonomy/folksonomy.ts";

/** A trainer's model, with what is known of the posts that it was trained on. */
export interface TrainedModel {
  readonly model: unknown;
  readonly version: number;
  readonly trainedOn: DataSummary;
}

/** Enough of a data set to tell how much it has changed. */
interface DataSummary {
  readonly tagCounts: Int32Array;
  readonly textBytes: number;
}

export function summaryOf({ index, vocabulary }: FolksonomyData): DataSummary {
  return { tagCounts: index.tagCounts, textBytes: textBytesOf(vocabulary) };
}

/**
 * How much the data has changed since training: Σ |n(t) now − n(t) then| over Σ n(t) then. Added, deleted and edited
 * posts all count, as do merged tags and users marked as spammers. So do titles imported later.
 */
export function drift(then: DataSummary, now: DataSummary): number {
  const countOf = ({ tagCounts }: DataSummary, tag: number): number =>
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

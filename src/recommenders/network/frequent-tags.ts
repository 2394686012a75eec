import { idsByNumber, inOrderOfAppearance } from "../../basics/order-of-appearance.ts";
import { shared, sharedCopy } from "../../basics/shared-arrays.ts";

/** The tags that a network knows. Its rows are in order of frequency, whatever the ids. */
export interface FrequentTags {
  /** By tag: its row, or −1. */
  readonly rowOfTag: Int32Array;
  readonly tagOfRow: Int32Array;
  readonly usesByRow: Int32Array;
}

/** Up to `most` of the tags in `uses`. Of two that are equally frequent, the earlier comes first. */
export function frequentTags(uses: Int32Array, tagCount: number, most: number): FrequentTags {
  const { numberOf, counts } = inOrderOfAppearance(uses, tagCount);
  const usesOf = (tag: number): number => counts[numberOf[tag]];
  const tagOfRow = idsByNumber(numberOf, counts.length)
    .sort((left, right) => usesOf(right) - usesOf(left) || numberOf[left] - numberOf[right])
    .subarray(0, most);
  return {
    rowOfTag: rowsOf(tagOfRow, tagCount),
    tagOfRow: sharedCopy(Int32Array, tagOfRow),
    usesByRow: tagOfRow.map(usesOf),
  };
}

/** By id: its place in `idOfRow`, or −1. */
export function rowsOf(idOfRow: Int32Array, idCount: number): Int32Array {
  const rows = shared(Int32Array, idCount).fill(-1);
  idOfRow.forEach((id, row) => (rows[id] = row));
  return rows;
}

import { shared } from "./shared-arrays.ts";

export interface Renumbering {
  /** For each id: its new number, or −1 if it does not occur. */
  readonly numberOf: Int32Array;
  /** The given ids under their new numbers. */
  readonly numbers: Int32Array;
  /** For each new number: how often it occurs. */
  readonly counts: Int32Array;
}

/** Renumbers ids 0, 1, 2 … as they appear, so that seeded results do not depend on the stored ids. */
export function inOrderOfAppearance(ids: Int32Array, idCount: number): Renumbering {
  const numberOf = shared(Int32Array, idCount).fill(-1);
  let distinct = 0;
  const numbers = new Int32Array(ids.length);
  for (let index = 0; index < ids.length; index++) {
    if (numberOf[ids[index]] < 0) numberOf[ids[index]] = distinct++;
    numbers[index] = numberOf[ids[index]];
  }
  const counts = shared(Int32Array, distinct);
  for (let index = 0; index < ids.length; index++) counts[numbers[index]]++;
  return { numberOf, numbers, counts };
}

/** For each new number: the id that has it. */
export function idsByNumber(numberOf: Int32Array, count: number): Int32Array {
  const ids = new Int32Array(count);
  numberOf.forEach((number, id) => {
    if (number >= 0) ids[number] = id;
  });
  return ids;
}

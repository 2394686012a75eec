import type { CountFrequency, Distribution } from "../../generated/graphql/index.ts";

export function countGroups(frequencies: readonly CountFrequency[]): number {
  return frequencies.reduce((sum, { groups }) => sum + groups, 0);
}

/** `frequencies` are in ascending order of their counts. */
export function distributionOf(frequencies: readonly CountFrequency[]): Distribution | null {
  const total = countGroups(frequencies);
  if (total === 0) return null;
  const countAt = (rank: number): number => {
    let [index, passed] = [0, frequencies[0].groups];
    while (passed <= rank) passed += frequencies[++index].groups;
    return frequencies[index].count;
  };
  return {
    frequencies,
    min: countAt(0),
    median: (countAt(Math.floor((total - 1) / 2)) + countAt(Math.floor(total / 2))) / 2,
    mean: frequencies.reduce((sum, { count, groups }) => sum + count * groups, 0) / total,
    max: countAt(total - 1),
  };
}

import { groupPositions, row, rowCount } from "../../basics/rows.ts";
import { dotWithRow } from "../cosines.ts";
import { numberPairs } from "../number-pairs.ts";
import type { PageVectors } from "../page-vectors.ts";
import { NONE } from "../pages.ts";
import { everyState, type BasicBelief } from "./belief.ts";

/**
 * For each source i: Σ weight(j), or Σ weight(j) · cosine(i, j) if there are vectors, over the targets j
 * where each of `conditions` is above 0. Sources of the same classes have the same targets, and
 * Σ v_i · v_j = v_i · Σ v_j, so one pass over those targets serves them all.
 */
export function classSums(
  conditions: readonly BasicBelief[],
  weights: Float64Array,
  vectors: PageVectors | undefined,
): Float64Array {
  const size = weights.length;
  let [jointClass, classCount]: [Int32Array, number] = [new Int32Array(size), 1];
  for (const { shape } of conditions) {
    if (shape.name !== "classes") continue;
    const own = shape.classOf.map((number) => number - NONE);
    const ownCount = own.reduce((most, number) => Math.max(most, number), 0) + 1;
    const { pair, source } = numberPairs(jointClass, classCount, own, ownCount);
    [jointClass, classCount] = [pair, source.length];
  }
  const members = groupPositions(jointClass, classCount);

  const sums = new Float64Array(size);
  const sumClass = vectors ? cosineSummer(vectors, weights) : weightSummer(weights);
  for (let number = 0; number < rowCount(members); number++) {
    const sources = row(members, number);
    sumClass(sources, targetsOf(sources[0], conditions, size), sums);
  }
  return sums;
}

function targetsOf(source: number, conditions: readonly BasicBelief[], size: number): Int32Array {
  const [narrowest, ...others] = conditions.toSorted((a, b) => a.reach(source) - b.reach(source));
  const targets = narrowest?.targets(source) ?? everyState({ size });
  const unchecked = narrowest?.shape.name === "target" ? conditions : others;
  if (unchecked.length === 0) return targets;
  return targets.filter((target) => unchecked.every(({ at }) => at(source, target) > 0));
}

type ClassSummer = (sources: Int32Array, targets: Int32Array, sums: Float64Array) => void;

function weightSummer(weights: Float64Array): ClassSummer {
  return (sources, targets, sums) => {
    let total = 0;
    for (let index = 0; index < targets.length; index++) total += weights[targets[index]];
    for (const source of sources) sums[source] = total;
  };
}

function cosineSummer({ byState, idf }: PageVectors, weightOfState: Float64Array): ClassSummer {
  const { offsets, values: tags, weights } = byState;
  const total = new Float64Array(idf.length);
  return (sources, targets, sums) => {
    for (const target of targets) {
      const weight = weightOfState[target];
      for (let entry = offsets[target]; entry < offsets[target + 1]; entry++) {
        total[tags[entry]] += weight * weights[entry];
      }
    }
    for (const source of sources) sums[source] = dotWithRow(total, byState, source);
    for (const target of targets) {
      for (let entry = offsets[target]; entry < offsets[target + 1]; entry++)
        total[tags[entry]] = 0;
    }
  };
}

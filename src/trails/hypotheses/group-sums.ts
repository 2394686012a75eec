import { row, rowCount } from "../../basics/rows.ts";
import { dotWithRow } from "../cosines.ts";
import type { StateSpace } from "../state-space.ts";
import type { Basic } from "./belief.ts";
import type { Monomial } from "./polynomial.ts";
import { groupStates, NO_GROUP } from "./state-groups.ts";

/**
 * By source i: Σ tfidf(i, j)^a · indegree(j)^b, for a of 0 or 1, over the targets j where each of
 * `conditions` is above 0. With unit vectors, Σ v_i · v_j = v_i · Σ v_j: one pass serves a group.
 */
export function groupSums(
  space: StateSpace,
  conditions: readonly Basic[],
  { similarityPower, indegreePower }: Monomial,
): Float64Array {
  const has = (shape: Basic["shape"]): boolean => conditions.some((basic) => basic.shape === shape);
  const { pages, indegree } = space.states;
  const { members } = groupStates(pages, { owner: has("owner"), category: has("category") });
  const needsInlinks = has("indegree");
  const weightOf = (target: number): number =>
    needsInlinks && indegree[target] === 0 ? 0 : indegree[target] ** indegreePower;

  const sums = new Float64Array(space.size);
  const sumGroup = similarityPower === 0 ? weightSummer(weightOf) : cosineSummer(space, weightOf);
  for (let group = NO_GROUP + 1; group < rowCount(members); group++) {
    sumGroup(row(members, group), sums);
  }
  return sums;
}

type GroupSummer = (states: Int32Array, sums: Float64Array) => void;

function weightSummer(weightOf: (target: number) => number): GroupSummer {
  return (states, sums) => {
    const total = states.reduce((sum, target) => sum + weightOf(target), 0);
    for (const source of states) sums[source] = total;
  };
}

function cosineSummer(space: StateSpace, weightOf: (target: number) => number): GroupSummer {
  const { byState, idf } = space.vectors;
  const { offsets, values: tags, weights } = byState;
  const total = new Float64Array(idf.length);
  return (states, sums) => {
    for (const target of states) {
      const weight = weightOf(target);
      for (let entry = offsets[target]; entry < offsets[target + 1]; entry++) {
        total[tags[entry]] += weight * weights[entry];
      }
    }
    for (const source of states) sums[source] = dotWithRow(total, byState, source);
    for (const state of states) {
      for (let entry = offsets[state]; entry < offsets[state + 1]; entry++) total[tags[entry]] = 0;
    }
  };
}

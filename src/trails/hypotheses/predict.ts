import { FolkscopeError } from "../../basics/errors.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { Prediction } from "../compare-hypotheses.ts";
import type { StateSpace } from "../state-space.ts";
import type { Population } from "../subsets.ts";
import { transitionTest, whyNonePasses } from "../transition-filter.ts";
import { groupsOf, type Expression, type Conditional } from "./expression.ts";
import { linkProbabilities } from "./link-probabilities.ts";
import { parseHypothesis } from "./parse-hypothesis.ts";

/** What any hypothesis, with groups or without, expects of the observed transitions. */
export function predict(population: Population, space: StateSpace, hypothesis: string): Prediction {
  const parsed = parseHypothesis(hypothesis, [...space.states.matrices.keys()]);
  const byGroup = groupsOf(parsed).map((one) =>
    linkProbabilities(space, population.trails.links, one),
  );
  if (parsed.kind !== "if") return { hypothesis, probabilities: byGroup[0] };
  return { hypothesis, ...joinGroups(population, parsed, byGroup) };
}

/**
 * Each group is a chain of its own over all states (MixedTrails, Becker et al. 2017). The evidence
 * is a sum over rows, so their chains can be written one below the other, and weighed as one.
 */
export function joinGroups(
  population: Population,
  conditional: Conditional,
  linkProbabilitiesByGroup: readonly Float64Array[],
): Required<Omit<Prediction, "hypothesis">> {
  const { links, transitions, states } = population.trails;
  const { link } = transitions;
  const groupOf = groupFinder(population, conditional, 0);
  const groups = new Uint8Array(link.length).map((_, transition) => groupOf(transition));

  const cellOfTransition = shared(Int32Array, link.length);
  const [row, source] = [shared(Int32Array, link.length), shared(Int32Array, link.length)];
  const probabilities = shared(Float64Array, link.length);
  let cells = 0;
  linkProbabilitiesByGroup.forEach((ofLink, group) => {
    const isUsed = new Uint8Array(ofLink.length);
    const cellOfLink = new Int32Array(ofLink.length);
    for (let at = 0; at < link.length; at++) if (groups[at] === group) isUsed[link[at]] = 1;
    for (let used = 0; used < ofLink.length; used++) {
      if (isUsed[used] === 0) continue;
      source[cells] = links.source[used];
      row[cells] = group * states.pageOfState.length + links.source[used];
      probabilities[cells] = ofLink[used];
      cellOfLink[used] = cells++;
    }
    for (let at = 0; at < link.length; at++) {
      if (groups[at] === group) cellOfTransition[at] = cellOfLink[link[at]];
    }
  });
  return {
    probabilities: probabilities.subarray(0, cells),
    chain: { cellOfTransition, row: row.subarray(0, cells), source: source.subarray(0, cells) },
  };
}

/** Gives a transition's group. They are numbered from left to right, starting at `first`. */
function groupFinder(
  population: Population,
  hypothesis: Expression | Conditional,
  first: number,
): (transition: number) => number {
  if (hypothesis.kind !== "if") return () => first;
  const { condition, text, ifMet, otherwise } = hypothesis;
  const isMet = transitionTest(population, condition);
  // A value that no visitor has is most likely a typing error.
  if (!condition.step && !population.trails.transitions.link.some((_, at) => isMet(at))) {
    const message = `No transition meets the condition "${text}": ${whyNonePasses(population, condition)}.`;
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  const amongMet = groupFinder(population, ifMet, first);
  const amongOthers = groupFinder(population, otherwise, first + groupsOf(ifMet).length);
  return (transition) => (isMet(transition) ? amongMet(transition) : amongOthers(transition));
}

import { FolkscopeError } from "../../basics/errors.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { StateSpace } from "../state-space.ts";
import type { Links } from "../trails.ts";
import { compileHypothesis } from "./compile-hypothesis.ts";
import { parseHypothesis } from "./parse-hypothesis.ts";

/** By link: φ(source, target). It is all that any concentration or subset needs of a hypothesis. */
export function linkProbabilities(space: StateSpace, links: Links, text: string): Float64Array {
  const expression = parseHypothesis(text, [...space.states.matrices.keys()]);
  const { belief, probability, rowSum } = compileHypothesis(space, expression);
  const terms = belief.kind === "mixture" ? belief.terms : [{ rowSum }];
  const probabilities = shared(Float64Array, links.values.length);
  let saysAnything = false;
  for (let link = 0; link < probabilities.length; link++) {
    const source = links.source[link];
    probabilities[link] = probability(source, links.values[link]);
    for (const term of terms) {
      saysAnything ||= term.rowSum(source) > 0;
      if (Number.isFinite(term.rowSum(source))) continue;
      const message = `The beliefs of "${text}" are too large to add up. Use smaller weights.`;
      throw new FolkscopeError("BAD_USER_INPUT", message);
    }
  }
  if (saysAnything) return probabilities;
  throw new FolkscopeError(
    "INSUFFICIENT_DATA",
    `The hypothesis "${text}" is 0 for every target of every source state, so it says nothing.`,
  );
}

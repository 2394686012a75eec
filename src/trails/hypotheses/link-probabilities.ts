import { FolkscopeError } from "../../basics/errors.ts";
import { refuse } from "../../basics/refuse.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { StateSpace } from "../state-space.ts";
import type { Links } from "../trails.ts";
import { compileHypothesis } from "./compile-hypothesis.ts";
import type { Expression } from "./expression.ts";
import { parseExpression } from "./parse-hypothesis.ts";
import { writeExpression } from "./write-hypothesis.ts";

/** For each link: φ(source, target). These serve every concentration and every subset. */
export function linkProbabilities(
  space: StateSpace,
  links: Links,
  given: string | Expression,
): Float64Array {
  const matrices = [...space.states.matrices.keys()];
  const expression = typeof given === "string" ? parseExpression(given, matrices) : given;
  const text = writeExpression(expression);
  const { belief, probability, rowSum } = compileHypothesis(space, expression);
  const { offsets, values: targets } = links;
  const terms = belief.kind === "mixture" ? belief.terms : [{ rowSum }];
  const probabilities = shared(Float64Array, targets.length);
  let totalBelief = 0;
  for (let source = 0; source < space.size; source++) {
    if (offsets[source] === offsets[source + 1]) continue;
    for (const term of terms) totalBelief += term.rowSum(source);
    for (let link = offsets[source]; link < offsets[source + 1]; link++) {
      probabilities[link] = probability(source, targets[link]);
    }
  }
  if (!Number.isFinite(totalBelief)) {
    const message = `The beliefs of "${text}" are too large to add up. Scale its matrices down.`;
    refuse(message);
  }
  if (totalBelief === 0) {
    const message = `The hypothesis "${text}" is 0 for every target of every source, so it says nothing.`;
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  return probabilities;
}

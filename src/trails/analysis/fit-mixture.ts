import { FolkscopeError } from "../../basics/errors.ts";
import { Random } from "../../basics/random.ts";
import { bayesFactor, type BayesFactor } from "../bayes-factor.ts";
import type { Prediction, Selection } from "../compare-hypotheses.ts";
import { countTransitions, totalOf, type Counts } from "../counts.ts";
import { logEvidence, logRisingSlope } from "../evidence.ts";
import { parseExpression } from "../hypotheses/parse-hypothesis.ts";
import { writeFactor } from "../hypotheses/write-hypothesis.ts";
import type { Visitors } from "./visitors.ts";

export interface MixtureSettings {
  readonly concentration: number;
  /** The share of visitors that the weights are not fitted on, and are scored on. */
  readonly heldOutShare: number;
  readonly seed: number;
}

export interface MixtureComponent {
  readonly hypothesis: string;
  readonly weight: number;
  /** The log evidence of this hypothesis alone, on the held-out visitors. */
  readonly heldOutLogEvidence: number;
}

export interface MixtureFit {
  readonly components: readonly MixtureComponent[];
  readonly fitted: { readonly visitors: number; readonly transitions: number };
  readonly heldOut: { readonly visitors: number; readonly transitions: number };
  readonly heldOutLogEvidence: number;
  /** The mixture against its best single component, both scored on the held-out visitors. */
  readonly overBestComponent: BayesFactor;
}

/** The weights with the most evidence on some visitors, scored on the others. */
export function fitMixture(
  { trails }: Selection,
  { ids, ofTransition }: Visitors,
  predictions: readonly Prediction[],
  { concentration, heldOutShare, seed }: MixtureSettings,
): MixtureFit {
  const grouped = predictions.find(({ chain }) => chain);
  if (grouped) {
    const message = `A mixture cannot have "${grouped.hypothesis}" in it, since that has groups.`;
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  const heldOutCount = Math.min(ids.length - 1, Math.ceil(heldOutShare * ids.length));
  const places = new Random(seed).shuffle([...ids.keys()]);
  const [heldOut, fitted] = [true, false].map((isHeldOut) =>
    countTransitions(trails, (transition) => {
      const visitor = ofTransition[transition];
      return visitor < ids.length && places[visitor] < heldOutCount === isHeldOut;
    }),
  );
  const weights = bestWeights(fitted, predictions, concentration);
  const mixed = predictions[0].probabilities.map((_, link) =>
    predictions.reduce((sum, { probabilities }, at) => sum + weights[at] * probabilities[link], 0),
  );
  const score = (probabilities: Float64Array): number =>
    logEvidence(heldOut, probabilities, trails.states.pageOfState.length, concentration);
  const components = predictions.map(({ hypothesis, probabilities }, index) => {
    return { hypothesis, weight: weights[index], heldOutLogEvidence: score(probabilities) };
  });
  const best = Math.max(...components.map(({ heldOutLogEvidence }) => heldOutLogEvidence));
  return {
    components,
    fitted: { visitors: ids.length - heldOutCount, transitions: totalOf(fitted) },
    heldOut: { visitors: heldOutCount, transitions: totalOf(heldOut) },
    heldOutLogEvidence: score(mixed),
    overBestComponent: bayesFactor(score(mixed), best),
  };
}

/** The mixture as an expression, without the components whose weights round to 0. */
export function mixtureExpression(
  components: readonly MixtureComponent[],
  matrices: readonly string[],
): string {
  return components
    .map(({ hypothesis, weight }) => ({ hypothesis, weight: Number(weight.toFixed(4)) }))
    .filter(({ weight }) => weight > 0)
    .map(
      ({ hypothesis, weight }) => `${weight}*${writeFactor(parseExpression(hypothesis, matrices))}`,
    )
    .join(" + ");
}

/** The fit ends when no other weights can raise the log evidence by this share of Σ w · g. */
const TOLERANCE = 1e-6;

/**
 * The log evidence is concave in the weights, so its one maximum is found by the fixed point
 * w_h ← w_h · g_h / Σ w · g, where g is the gradient (an EM step; compare Minka 2000). Concavity
 * also bounds what is left to gain by max g − Σ w · g.
 */
function bestWeights(counts: Counts, predictions: readonly Prediction[], k: number): number[] {
  const size = predictions.length;
  // K · φ, cell by cell with the hypotheses side by side.
  const priors = new Float64Array(counts.cell.length * size);
  predictions.forEach(({ probabilities }, hypothesis) => {
    counts.cell.forEach(
      (link, cell) => (priors[cell * size + hypothesis] = k * probabilities[link]),
    );
  });
  let weights = new Float64Array(size).fill(1 / size);
  for (;;) {
    const gradient = gradientOf(weights, priors, counts.count);
    const mean = gradient.reduce((sum, slope, hypothesis) => sum + weights[hypothesis] * slope, 0);
    if (Math.max(...gradient) - mean <= TOLERANCE * mean) return [...weights];
    weights = weights.map((weight, hypothesis) => (weight * gradient[hypothesis]) / mean);
  }
}

function gradientOf(
  weights: Float64Array,
  priors: Float64Array,
  counts: Float64Array,
): Float64Array {
  const size = weights.length;
  const gradient = new Float64Array(size);
  for (let cell = 0, start = 0; cell < counts.length; cell++, start += size) {
    let alpha = 1;
    for (let at = 0; at < size; at++) alpha += weights[at] * priors[start + at];
    const slope = logRisingSlope(alpha, counts[cell]);
    for (let at = 0; at < size; at++) gradient[at] += slope * priors[start + at];
  }
  return gradient;
}

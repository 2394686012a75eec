import { idealGain } from "../../../basics/metrics/ndcg.ts";
import type { Example } from "./examples.ts";

/** By row: the direction in which its score should move, and the loss's curvature there. */
export interface Gradients {
  readonly pull: Float32Array;
  readonly curvature: Float32Array;
}

/**
 * The logistic loss, with each list weighted by 1 / its ideal DCG. A hit adds that much to nDCG, so
 * the order of the scores that minimise it is the order with the highest expected nDCG@10.
 */
export class RankingLoss {
  private readonly labels: Uint8Array;
  private readonly weights: Float32Array;
  private readonly gradients: Gradients;

  constructor(examples: readonly Example[], rowCount: number) {
    this.labels = new Uint8Array(rowCount);
    this.weights = new Float32Array(rowCount);
    this.gradients = { pull: new Float32Array(rowCount), curvature: new Float32Array(rowCount) };
    let start = 0;
    for (const { size, isRelevant, relevantCount } of examples) {
      this.labels.set(isRelevant, start);
      this.weights.fill(1 / idealGain(Math.min(relevantCount, 10)), start, (start += size));
    }
  }

  /** Takes e^score for each row. The result is overwritten by the next call. */
  gradientsAt(odds: Float32Array): Gradients {
    const { labels, weights } = this;
    const { pull, curvature } = this.gradients;
    for (let row = 0; row < odds.length; row++) {
      const probability = odds[row] / (odds[row] + 1);
      pull[row] = weights[row] * (labels[row] - probability);
      curvature[row] = weights[row] * probability * (1 - probability);
    }
    return this.gradients;
  }
}

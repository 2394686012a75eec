import { firstRows, type Example } from "./examples.ts";

/** By row: the direction in which its score should move, and the loss's curvature there. */
export interface Gradients {
  readonly pull: Float32Array;
  readonly curvature: Float32Array;
}

/**
 * The gradients of LambdaMART (Burges 2010). Each pair of a relevant and an irrelevant item has a
 * logistic loss, weighted by how much nDCG would change if the two swapped places.
 */
export class LambdaRank {
  private readonly examples: readonly Example[];
  private readonly offsets: Int32Array;
  private readonly gradients: Gradients;
  /** Each example's items, best first. It changes little from one tree to the next. */
  private readonly order: Int32Array;
  private readonly discounts: Float64Array;
  private readonly odds: Float64Array;

  constructor(examples: readonly Example[]) {
    this.examples = examples;
    this.offsets = firstRows(examples);
    const rowCount = this.offsets[examples.length];
    this.gradients = { pull: new Float32Array(rowCount), curvature: new Float32Array(rowCount) };
    this.order = new Int32Array(rowCount).map((_, row) => row);
    const longest = examples.reduce((most, { size }) => Math.max(most, size), 0);
    this.discounts = new Float64Array(longest).map((_, rank) => 1 / Math.log2(rank + 2));
    this.odds = new Float64Array(longest);
  }

  /** The result is overwritten by the next call. */
  gradientsAt(scores: Float32Array): Gradients {
    this.gradients.pull.fill(0);
    this.gradients.curvature.fill(0);
    this.examples.forEach((example, index) => {
      this.sort(scores, this.offsets[index], this.offsets[index + 1]);
      this.addPairs(example, scores, this.offsets[index]);
    });
    return this.gradients;
  }

  /** Insertion sort, which is nearly linear on a list that is nearly in order. */
  private sort(scores: Float32Array, start: number, end: number): void {
    const { order } = this;
    for (let next = start + 1; next < end; next++) {
      const row = order[next];
      let place = next;
      for (; place > start && scores[order[place - 1]] < scores[row]; place--) {
        order[place] = order[place - 1];
      }
      order[place] = row;
    }
  }

  private addPairs(example: Example, scores: Float32Array, start: number): void {
    const { size, isRelevant, relevantCount } = example;
    const { order, discounts, odds } = this;
    const { pull, curvature } = this.gradients;
    let idealGain = 0;
    for (let rank = 0; rank < size; rank++) {
      odds[rank] = Math.exp(scores[order[start + rank]]);
      if (rank < relevantCount) idealGain += discounts[rank];
    }
    for (let rank = 0; rank < size; rank++) {
      const relevant = order[start + rank];
      if (!isRelevant[relevant - start]) continue;
      let [totalPull, totalCurvature] = [0, 0];
      for (let otherRank = 0; otherRank < size; otherRank++) {
        const other = order[start + otherRank];
        if (isRelevant[other - start]) continue;
        const misordered = odds[otherRank] / (odds[otherRank] + odds[rank]);
        const lambda = (misordered * Math.abs(discounts[rank] - discounts[otherRank])) / idealGain;
        pull[other] -= lambda;
        curvature[other] += lambda * (1 - misordered);
        totalPull += lambda;
        totalCurvature += lambda * (1 - misordered);
      }
      pull[relevant] = totalPull;
      curvature[relevant] = totalCurvature;
    }
  }
}

import { rowCount, rowLength } from "../../basics/rows.ts";
import { dotByLookUp, DotProducts, SpreadVector, STEPS_OF_LOOK_UP } from "../cosines.ts";
import { vectorOfState, type PageVectors } from "../page-vectors.ts";
import { NONE } from "../pages.ts";
import type { BasicBelief } from "./belief.ts";

/** The cosine of two states' vectors. */
export function similarityBelief(vectors: PageVectors): BasicBelief {
  const cosines = new CosineRow(vectors);
  return {
    kind: "basic",
    shape: { name: "similarity", vectors },
    at: (source, target) => cosines.of(source).at(target),
    targets: (source) => cosines.of(source).wholeRow(),
    reach: (source) => Math.min(rowCount(vectors.byState), cosines.of(source).wholeRowCost),
    ceiling: () => 1,
  };
}

/**
 * One state's cosines. They are computed pair by pair until that has cost as much as the whole row
 * would through the inverted index, so a row never costs more than twice the better of the two.
 */
class CosineRow {
  wholeRowCost: number = 0;
  private readonly vectors: PageVectors;
  private readonly spread: SpreadVector;
  private readonly products: DotProducts;
  /**
   * For each target: its latest cosine and that one's source. A row's sum and its cells ask for the
   * same.
   */
  private readonly latest: Float64Array;
  private readonly sourceOfLatest: Int32Array;
  private source: number = NONE;
  private spent: number = 0;
  private isWhole: boolean = false;

  constructor(vectors: PageVectors) {
    this.vectors = vectors;
    this.spread = new SpreadVector(vectors.idf.length);
    this.products = new DotProducts(vectors);
    this.latest = new Float64Array(rowCount(vectors.byState));
    this.sourceOfLatest = new Int32Array(this.latest.length).fill(NONE);
  }

  of(source: number): this {
    if (source === this.source) return this;
    const vector = vectorOfState(this.vectors.byState, source);
    this.spread.hold(vector);
    this.source = source;
    this.isWhole = false;
    this.spent = this.wholeRowCost = 0;
    for (const tag of vector.tags) this.wholeRowCost += this.products.costOf(tag);
    return this;
  }

  at(target: number): number {
    if (!this.isWhole) {
      const { vectors, source } = this;
      if (this.sourceOfLatest[target] === source) return this.latest[target];
      const walk = rowLength(vectors.byState, target);
      const lookUp = STEPS_OF_LOOK_UP * rowLength(vectors.byState, source);
      this.spent += Math.min(walk, lookUp);
      if (this.spent < this.wholeRowCost) {
        this.sourceOfLatest[target] = source;
        return (this.latest[target] =
          walk <= lookUp
            ? this.spread.dot(vectors.byState, target)
            : dotByLookUp(vectorOfState(vectors.byState, source), vectors, target));
      }
      this.wholeRow();
    }
    return this.products.byState[target];
  }

  /** Computes all cosines, and returns the states where they are above 0. */
  wholeRow(): Int32Array {
    if (!this.isWhole) {
      const { tags, weights } = vectorOfState(this.vectors.byState, this.source);
      this.products.clear();
      tags.forEach((tag, entry) => this.products.add(tag, weights[entry]));
      this.isWhole = true;
    }
    return this.products.reached;
  }
}

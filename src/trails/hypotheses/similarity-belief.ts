import { rowLength } from "../../basics/rows.ts";
import { dotByLookUp, DotProducts, SpreadVector, STEPS_OF_LOOK_UP } from "../cosines.ts";
import { vectorOfState, type PageVectors } from "../page-vectors.ts";
import { NONE } from "../pages.ts";
import type { StateSpace } from "../state-space.ts";
import type { CellFinder } from "./basic-beliefs.ts";
import type { Basic, CellValue } from "./belief.ts";

/** The cosine of two states. Given the folk graph's cells, it looks those cosines up. */
export function similarityBelief(space: StateSpace, folkCells?: CellFinder): Basic {
  const cosines = new CosineRow(space.vectors);
  let at: CellValue = (source, target) => cosines.of(source).at(target);
  if (folkCells) {
    const known = space.folkSimilarities;
    at = (source, target) => {
      const edge = folkCells.find(source, target);
      return edge === NONE ? cosines.of(source).at(target) : known[edge];
    };
  }
  return {
    kind: "basic",
    shape: "similarity",
    at,
    targets: (source) => cosines.of(source).wholeRow(),
    reach: (source) => Math.min(space.size, cosines.of(source).wholeRowCost),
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
  private source: number = NONE;
  private spent: number = 0;
  private isWhole: boolean = false;

  constructor(vectors: PageVectors) {
    this.vectors = vectors;
    this.spread = new SpreadVector(vectors.idf.length);
    this.products = new DotProducts(vectors);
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
      const walk = rowLength(vectors.byState, target);
      const lookUp = STEPS_OF_LOOK_UP * rowLength(vectors.byState, source);
      this.spent += Math.min(walk, lookUp);
      if (this.spent < this.wholeRowCost) {
        return walk <= lookUp
          ? this.spread.dot(vectors.byState, target)
          : dotByLookUp(vectorOfState(vectors.byState, source), vectors, target);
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

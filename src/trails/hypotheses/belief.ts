import type { PageVectors } from "../page-vectors.ts";

/** b(source, target) ≥ 0. It is fastest if all cells of a source are asked for together. */
export type CellValue = (source: number, target: number) => number;

/** A belief matrix that is never written out. */
export type Belief = BasicBelief | Negation | Power | Product | Mixture;

/** What is known of a matrix, so that its rows can be summed without visiting every cell. */
export type Shape =
  /** Only `targets` is known. Any matrix can be given this shape. */
  | { readonly name: "sparse" }
  /** Every cell is 1. */
  | { readonly name: "constant" }
  /** Cells are 0 or 1, and the sources of one class have the same row. That of `NONE` is all 0. */
  | { readonly name: "classes"; readonly classOf: Int32Array }
  /** Every row is these weights. */
  | { readonly name: "target"; readonly weights: ArrayLike<number> }
  /** Each cell is the dot product of two vectors. */
  | { readonly name: "similarity"; readonly vectors: PageVectors };

export interface BasicBelief {
  readonly kind: "basic";
  readonly shape: Shape;
  readonly at: CellValue;
  /** Distinct targets that include all those where the source's row is above 0. */
  readonly targets: (source: number) => Int32Array;
  /** About how many `targets` there are, found without listing them. */
  readonly reach: (source: number) => number;
  /** No cell of the source's row is greater. */
  readonly ceiling: (source: number) => number;
}

export interface Negation {
  readonly kind: "not";
  readonly at: CellValue;
  readonly operand: Belief;
}

export interface Power {
  readonly kind: "power";
  readonly at: CellValue;
  readonly base: Belief;
  readonly exponent: number;
}

export interface Product {
  readonly kind: "product";
  readonly at: CellValue;
  readonly factors: readonly Belief[];
}

export interface Mixture {
  readonly kind: "mixture";
  readonly at: CellValue;
  readonly terms: readonly (Hypothesis & { readonly weight: number })[];
}

/** A belief with its row sums. */
export interface Hypothesis {
  readonly belief: Belief;
  readonly rowSum: (source: number) => number;
  /** φ: the belief divided by its row's sum. A row that sums to 0 is uniform. */
  readonly probability: CellValue;
}

export function basicsOf(belief: Belief): BasicBelief[] {
  switch (belief.kind) {
    case "basic":
      return [belief];
    case "not":
      return basicsOf(belief.operand);
    case "power":
      return basicsOf(belief.base);
    case "product":
      return [...new Set(belief.factors.flatMap(basicsOf))];
    case "mixture":
      return [...new Set(belief.terms.flatMap((term) => basicsOf(term.belief)))];
  }
}

/** The factor that has the fewest targets for this source. The whole row is 0 outside those targets. */
export function narrowestFactor(belief: Belief, source: number): BasicBelief | undefined {
  if (belief.kind === "power") return narrowestFactor(belief.base, source);
  if (belief.kind !== "product") return belief.kind === "basic" ? belief : undefined;
  let narrowest: BasicBelief | undefined;
  let least = Infinity;
  for (const factor of belief.factors) {
    const basic = narrowestFactor(factor, source);
    const reach = basic?.reach(source) ?? Infinity;
    if (reach >= least) continue;
    narrowest = basic;
    least = reach;
  }
  return narrowest;
}

export function everyState({ size }: { readonly size: number }): Int32Array {
  return new Int32Array(size).map((_, state) => state);
}

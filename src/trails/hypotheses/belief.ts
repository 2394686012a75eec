import type { StateSpace } from "../state-space.ts";

/** b(source, target) ≥ 0. Asking for one source's cells after another is the fast way. */
export type CellValue = (source: number, target: number) => number;

/** A belief matrix that is never written out. */
export type Belief = Basic | Negation | Product | Mixture;

export interface Basic {
  readonly kind: "basic";
  /** How its cells can be summed: see `RowSums`. */
  readonly shape: "constant" | "sparse" | "owner" | "category" | "indegree" | "similarity";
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

export function basicsOf(belief: Belief): Basic[] {
  switch (belief.kind) {
    case "basic":
      return [belief];
    case "not":
      return basicsOf(belief.operand);
    case "product":
      return [...new Set(belief.factors.flatMap(basicsOf))];
    case "mixture":
      return [...new Set(belief.terms.flatMap((term) => basicsOf(term.belief)))];
  }
}

/** The factor with the fewest targets: the source's row is 0 outside them. */
export function narrowestFactor(belief: Belief, source: number): Basic | undefined {
  if (belief.kind !== "product") return belief.kind === "basic" ? belief : undefined;
  let narrowest: Basic | undefined;
  for (const factor of belief.factors) {
    const basic = narrowestFactor(factor, source);
    if (basic && (!narrowest || basic.reach(source) < narrowest.reach(source))) narrowest = basic;
  }
  return narrowest;
}

export function everyState({ size }: StateSpace): Int32Array {
  return new Int32Array(size).map((_, state) => state);
}

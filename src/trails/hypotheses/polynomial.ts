import type { BasicBelief, Belief } from "./belief.ts";

/** coefficient · similarity(i, j)^similarityPower · Π weight(j)^power, with a coefficient > 0. */
export interface Monomial {
  readonly coefficient: number;
  readonly similarityPower: number;
  /** One for each of `Region.weights`. */
  readonly weightPowers: readonly number[];
  /** Outside these targets it is 0: all, those whose similarity is above 0, or the others. */
  readonly among: "all" | "similar" | "dissimilar";
}

export type Polynomial = readonly Monomial[];

/** The targets where `present` are above 0, and all other basics but the constant are 0. */
export interface Region {
  readonly present: readonly BasicBelief[];
  /** The basics that depend on the target alone. */
  readonly weights: readonly BasicBelief[];
  readonly stateCount: number;
}

/** The source's row in a region as a formula. The power of a sum has none. */
export function polynomialOf(
  belief: Belief,
  source: number,
  region: Region,
): Polynomial | undefined {
  const one: Monomial = {
    coefficient: 1,
    similarityPower: 0,
    weightPowers: region.weights.map(() => 0),
    among: "all",
  };
  let hasFormula = true;

  function expand(part: Belief): Polynomial {
    switch (part.kind) {
      case "basic":
        if (part.shape.name !== "constant" && !region.present.includes(part)) return [];
        if (part.shape.name === "similarity")
          return [{ ...one, similarityPower: 1, among: "similar" }];
        return [{ ...one, weightPowers: region.weights.map((weight) => Number(weight === part)) }];
      case "not": {
        const operand = expand(part.operand);
        if (operand.length === 0) return [one];
        const [{ among }] = operand;
        if (among === "all" || operand.some((term) => term.among !== among)) return [];
        return [{ ...one, among: among === "similar" ? "dissimilar" : "similar" }];
      }
      case "power": {
        // Multiplying joins like terms.
        const base = multiply([one], expand(part.base));
        hasFormula &&= base.length <= 1;
        return base.map((term) => raise(term, part.exponent));
      }
      case "product":
        return part.factors.map(expand).reduce(multiply);
      case "mixture":
        return part.terms.flatMap(({ weight, belief: term, rowSum }) => {
          if (rowSum(source) === 0) return { ...one, coefficient: weight / region.stateCount };
          return multiply([{ ...one, coefficient: weight / rowSum(source) }], expand(term));
        });
    }
  }

  const polynomial = expand(belief);
  return hasFormula ? polynomial : undefined;
}

export function isLinearInSimilarity({ similarityPower, among }: Monomial): boolean {
  return among === "all" || similarityPower === 1;
}

/** similarity^similarityPower for a target among those of the monomial, and otherwise 0. */
export function similarityFactor({ similarityPower, among }: Monomial, similarity: number): number {
  if (among === (similarity > 0 ? "dissimilar" : "similar")) return 0;
  return similarityPower === 1 ? similarity : similarity ** similarityPower;
}

/** A key that is equal for monomials that differ only in their coefficients. */
export function formOf({ similarityPower, weightPowers, among }: Monomial): string {
  return `${among} ${similarityPower} ${weightPowers.join()}`;
}

function raise(term: Monomial, exponent: number): Monomial {
  return {
    coefficient: term.coefficient ** exponent,
    similarityPower: term.similarityPower * exponent,
    weightPowers: term.weightPowers.map((power) => power * exponent),
    among: term.among,
  };
}

function multiply(left: Polynomial, right: Polynomial): Polynomial {
  const byForm = new Map<string, Monomial>();
  for (const first of left) {
    for (const second of right) {
      const among = first.among === "all" ? second.among : first.among;
      if (second.among !== "all" && second.among !== among) continue;
      const term = {
        coefficient: first.coefficient * second.coefficient,
        similarityPower: first.similarityPower + second.similarityPower,
        weightPowers: first.weightPowers.map((power, at) => power + second.weightPowers[at]),
        among,
      };
      const form = formOf(term);
      term.coefficient += byForm.get(form)?.coefficient ?? 0;
      byForm.set(form, term);
    }
  }
  return [...byForm.values()];
}

import type { Basic, Belief } from "./belief.ts";

const AMONG = ["all", "similar", "dissimilar"] as const;

/** coefficient · tfidf(i, j)^similarityPower · indegree(j)^indegreePower, with a coefficient > 0. */
export interface Monomial {
  readonly coefficient: number;
  readonly similarityPower: number;
  readonly indegreePower: number;
  /** Outside these targets it is 0: all, those whose tfidf is above 0, or those where it is 0. */
  readonly among: (typeof AMONG)[number];
}

export type Polynomial = readonly Monomial[];

const ONE: Monomial = { coefficient: 1, similarityPower: 0, indegreePower: 0, among: "all" };

/** The source's row as a formula, for targets where `present` are above 0 and all other basics 0. */
export function polynomialOf(
  belief: Belief,
  source: number,
  present: readonly Basic[],
  stateCount: number,
): Polynomial {
  const expand = (part: Belief): Polynomial => polynomialOf(part, source, present, stateCount);
  switch (belief.kind) {
    case "basic":
      if (belief.shape !== "constant" && !present.includes(belief)) return [];
      if (belief.shape === "similarity") return [{ ...ONE, similarityPower: 1, among: "similar" }];
      return [belief.shape === "indegree" ? { ...ONE, indegreePower: 1 } : ONE];
    case "not": {
      const operand = expand(belief.operand);
      if (operand.length === 0) return [ONE];
      const [{ among }] = operand;
      if (among === "all" || operand.some((term) => term.among !== among)) return [];
      return [{ ...ONE, among: among === "similar" ? "dissimilar" : "similar" }];
    }
    case "product":
      return belief.factors.map(expand).reduce(multiply);
    case "mixture":
      return belief.terms.flatMap(({ weight, belief: term, rowSum }) => {
        if (rowSum(source) === 0) return { ...ONE, coefficient: weight / stateCount };
        return multiply([{ ...ONE, coefficient: weight / rowSum(source) }], expand(term));
      });
  }
}

export function isLinearInSimilarity({ similarityPower, among }: Monomial): boolean {
  return among === "all" || similarityPower === 1;
}

/** tfidf^similarityPower for a target among those of the monomial, and otherwise 0. */
export function similarityFactor({ similarityPower, among }: Monomial, similarity: number): number {
  if (among === (similarity > 0 ? "dissimilar" : "similar")) return 0;
  return similarityPower === 1 ? similarity : similarity ** similarityPower;
}

/** The same for monomials that differ only in their coefficients. */
export function formOf({ similarityPower, indegreePower, among }: Monomial): number {
  // No expression is long enough for a power of 1,000.
  return 3 * (1000 * indegreePower + similarityPower) + AMONG.indexOf(among);
}

function multiply(left: Polynomial, right: Polynomial): Polynomial {
  const product: Monomial[] = [];
  for (const first of left) {
    for (const second of right) {
      const among = first.among === "all" ? second.among : first.among;
      if (second.among !== "all" && second.among !== among) continue;
      const term = {
        coefficient: first.coefficient * second.coefficient,
        similarityPower: first.similarityPower + second.similarityPower,
        indegreePower: first.indegreePower + second.indegreePower,
        among,
      };
      const like = product.findIndex((earlier) => formOf(earlier) === formOf(term));
      if (like < 0) product.push(term);
      else product[like] = { ...term, coefficient: product[like].coefficient + term.coefficient };
    }
  }
  return product;
}

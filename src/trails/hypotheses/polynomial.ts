import type { Basic, Belief } from "./belief.ts";

/** coefficient · tfidf(i, j)^similarityPower · indegree(j)^indegreePower, with a coefficient > 0. */
export interface Monomial {
  readonly coefficient: number;
  /** Infinite where the similarity is negated, which no power can express. */
  readonly similarityPower: number;
  readonly indegreePower: number;
}

export type Polynomial = readonly Monomial[];

const ONE: Monomial = { coefficient: 1, similarityPower: 0, indegreePower: 0 };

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
      if (belief.shape === "similarity") return [{ ...ONE, similarityPower: 1 }];
      return [belief.shape === "indegree" ? { ...ONE, indegreePower: 1 } : ONE];
    case "not": {
      const operand = expand(belief.operand);
      if (operand.length === 0) return [ONE];
      const isNeverZero = operand.some(({ similarityPower }) => similarityPower === 0);
      return isNeverZero ? [] : [{ ...ONE, similarityPower: Infinity }];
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

export function isLinearInSimilarity(polynomial: Polynomial): boolean {
  return polynomial.every(({ similarityPower }) => similarityPower <= 1);
}

function multiply(left: Polynomial, right: Polynomial): Polynomial {
  const product: Monomial[] = [];
  for (const first of left) {
    for (const second of right) {
      const similarityPower = first.similarityPower + second.similarityPower;
      const indegreePower = first.indegreePower + second.indegreePower;
      const like = product.findIndex(
        (term) => term.similarityPower === similarityPower && term.indegreePower === indegreePower,
      );
      const earlier = like < 0 ? 0 : product[like].coefficient;
      const coefficient = earlier + first.coefficient * second.coefficient;
      product[like < 0 ? product.length : like] = { coefficient, similarityPower, indegreePower };
    }
  }
  return product;
}

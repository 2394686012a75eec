import type { StateSpace } from "../state-space.ts";
import { LINK_GRAPH } from "../matrices.ts";
import { CellFinder, indegreeBelief, sameGroupBelief } from "./basic-beliefs.ts";
import { samePageBelief, sparseBelief, uniformBelief } from "./basic-beliefs.ts";
import type { Basic, Belief, CellValue, Hypothesis, Mixture } from "./belief.ts";
import { weighsFolkBySimilarity, type BasicName, type Expression } from "./expression.ts";
import { requireSupport } from "./requirements.ts";
import { RowSums } from "./row-sums.ts";
import { similarityBelief } from "./similarity-belief.ts";

/** Makes an expression computable. Its cells and row sums are worked out as they are asked for. */
export function compileHypothesis(space: StateSpace, expression: Expression): Hypothesis {
  requireSupport(space.states, expression);
  const basics = basicBeliefs(space, weighsFolkBySimilarity(expression));
  const compiled = new Map<string, Belief>();

  function beliefOf(part: Expression): Belief {
    const key = JSON.stringify(part);
    const belief = compiled.get(key) ?? compile(part);
    compiled.set(key, belief);
    return belief;
  }

  function compile(part: Expression): Belief {
    switch (part.kind) {
      case "basic":
        return basics[part.name]();
      case "matrix":
        return matrixBelief(space, part.name);
      case "not": {
        const operand = beliefOf(part.operand);
        const at: CellValue = (source, target) => (operand.at(source, target) === 0 ? 1 : 0);
        return { kind: "not", operand, at };
      }
      case "product": {
        // A zero spares the factors after it, so the costly similarity goes last.
        const isCostly = (factor: Belief): number =>
          Number(factor.kind === "basic" && factor.shape === "similarity");
        const factors = part.factors.map(beliefOf).sort((a, b) => isCostly(a) - isCostly(b));
        return { kind: "product", factors, at: factors.map(({ at }) => at).reduce(times) };
      }
      case "mixture": {
        const terms = part.terms.map(({ weight, expression: term }) => {
          return { weight, ...normalize(space, beliefOf(term)) };
        });
        return { kind: "mixture", terms, at: terms.map(weighted).reduce(plus) };
      }
    }
  }

  return normalize(space, beliefOf(expression));
}

function basicBeliefs(space: StateSpace, usesFolkCosines: boolean): Record<BasicName, () => Basic> {
  let cells: CellFinder | undefined;
  const folkCells = (): CellFinder => (cells ??= new CellFinder(space.folkGraph));
  return {
    uniform: () => uniformBelief(space),
    page: samePageBelief,
    category: () => sameGroupBelief(space, "category"),
    user: () => sameGroupBelief(space, "owner"),
    folk: () => sparseBelief(folkCells()),
    tfidf: () => similarityBelief(space, usesFolkCosines ? folkCells() : undefined),
    links: () => matrixBelief(space, LINK_GRAPH),
    indegree: () => indegreeBelief(space),
  };
}

function matrixBelief(space: StateSpace, name: string): Basic {
  const matrix = space.states.matrices.get(name)!;
  return sparseBelief(new CellFinder(matrix), matrix.weights);
}

function times(left: CellValue, right: CellValue): CellValue {
  return (source, target) => {
    const value = left(source, target);
    return value === 0 ? 0 : value * right(source, target);
  };
}

function plus(left: CellValue, right: CellValue): CellValue {
  return (source, target) => left(source, target) + right(source, target);
}

function weighted({ weight, probability }: Mixture["terms"][number]): CellValue {
  return (source, target) => weight * probability(source, target);
}

function normalize(space: StateSpace, belief: Belief): Hypothesis {
  if (belief.kind === "mixture") return { belief, rowSum: () => 1, probability: belief.at };
  const sums = new RowSums(space, belief);
  return {
    belief,
    rowSum: (source) => sums.of(source),
    probability: (source, target) => {
      const sum = sums.of(source);
      return sum === 0 ? 1 / space.size : belief.at(source, target) / sum;
    },
  };
}

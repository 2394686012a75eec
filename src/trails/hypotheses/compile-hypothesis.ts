import type { StateIndex, StateSpace } from "../state-space.ts";
import { matrixBelief } from "./basic-beliefs.ts";
import { basicsOf, type Belief, type CellValue, type Hypothesis, type Mixture } from "./belief.ts";
import { partsOf, type Expression } from "./expression.ts";
import { useOf } from "./hypothesis-kind.ts";
import { kindNamed } from "./registry.ts";
import { requireSupport } from "./requirements.ts";
import { RowSums } from "./row-sums.ts";

/** The indexes that compiling the expression will ask for. */
export function indexesOf(expression: Expression): StateIndex[] {
  return partsOf(expression).flatMap((part) =>
    part.kind === "basic" ? (kindNamed(part.name)!.indexes?.(useOf(part, expression)) ?? []) : [],
  );
}

/** Makes an expression computable. Its cells and row sums are worked out as they are asked for. */
export function compileHypothesis(space: StateSpace, expression: Expression): Hypothesis {
  requireSupport(space.states, expression);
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
        return kindNamed(part.name)!.belief(space, useOf(part, expression));
      case "matrix":
        return matrixBelief(space, part.name);
      case "not": {
        const operand = beliefOf(part.operand);
        const at: CellValue = (source, target) => (operand.at(source, target) === 0 ? 1 : 0);
        return { kind: "not", operand, at };
      }
      case "power": {
        const [base, { exponent }] = [beliefOf(part.base), part];
        const at: CellValue = (source, target) => base.at(source, target) ** exponent;
        return { kind: "power", base, exponent, at };
      }
      case "product": {
        // Once a factor is 0 the others need not be computed, so the costly similarity goes last.
        const isCostly = (factor: Belief): number =>
          Number(basicsOf(factor).some(({ shape }) => shape.name === "similarity"));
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

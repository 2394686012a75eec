import { FolkscopeError } from "../../basics/errors.ts";
import type { States } from "../states.ts";
import { partsOf, type Expression } from "./expression.ts";
import { ifNoCells } from "./obstacles.ts";
import { parseExpression } from "./parse-hypothesis.ts";
import { kindNamed, PAPER_HYPOTHESES } from "./registry.ts";
import { writeMatrixName } from "./write-hypothesis.ts";

/** Refuses a hypothesis whose data is missing, since it would silently score the same as `uniform`. */
export function requireSupport(states: States, expression: Expression): void {
  const obstacle = obstacleTo(states, expression);
  if (!obstacle) return;
  const advice = `This data supports ${supportedHypotheses(states).join(", ")}.`;
  throw new FolkscopeError("INSUFFICIENT_DATA", `${obstacle} ${advice}`);
}

/** The paper's nine. If the data cannot support them all, it is those that it can, and its own matrices. */
export function defaultHypotheses(states: States): {
  hypotheses: readonly string[];
  obstacles: string[];
} {
  const obstacles = PAPER_HYPOTHESES.flatMap(
    (text) => obstacleTo(states, parseExpression(text)) ?? [],
  );
  const hypotheses = obstacles.length === 0 ? PAPER_HYPOTHESES : supportedHypotheses(states);
  return { hypotheses, obstacles: [...new Set(obstacles)] };
}

export function supportedHypotheses(states: States): string[] {
  const matrices = [...states.matrices.keys()].sort();
  const all = new Set([...PAPER_HYPOTHESES, ...matrices.map(writeMatrixName), "indegree"]);
  return [...all].filter((text) => !obstacleTo(states, parseExpression(text, matrices)));
}

/** Why these states cannot support the expression, if they cannot. */
export function obstacleTo(states: States, expression: Expression): string | undefined {
  for (const part of partsOf(expression)) {
    if (part.kind !== "basic" && part.kind !== "matrix") continue;
    const obstacle =
      part.kind === "basic"
        ? kindNamed(part.name)!.obstacle?.(states, part.argument)
        : ifNoCells(states, part.name);
    if (obstacle) return `The hypothesis "${part.name}" ${obstacle}`;
  }
  return undefined;
}

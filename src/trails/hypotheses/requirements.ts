import { FolkscopeError } from "../../basics/errors.ts";
import { LINK_GRAPH } from "../matrices.ts";
import { NAMED, NONE } from "../pages.ts";
import type { States } from "../trails.ts";
import { PAPER_HYPOTHESES, partsOf, type BasicName, type Expression } from "./expression.ts";
import { parseHypothesis } from "./parse-hypothesis.ts";
import { categoryOf } from "./state-groups.ts";
import { writeMatrixName } from "./write-hypothesis.ts";

/** Refuses a hypothesis that has nothing to go on here, and would pass for `uniform`. */
export function requireSupport(states: States, expression: Expression): void {
  const obstacle = obstacleTo(states, expression);
  if (!obstacle) return;
  const advice = `This data supports ${supportedHypotheses(states).join(", ")}.`;
  throw new FolkscopeError("INSUFFICIENT_DATA", `${obstacle} ${advice}`);
}

/** The paper's nine. Where the data cannot support them all: those it can, and its own matrices. */
export function defaultHypotheses(states: States): {
  hypotheses: readonly string[];
  obstacles: string[];
} {
  const obstacles = PAPER_HYPOTHESES.flatMap(
    (text) => obstacleTo(states, parseHypothesis(text)) ?? [],
  );
  const hypotheses = obstacles.length === 0 ? PAPER_HYPOTHESES : supportedHypotheses(states);
  return { hypotheses, obstacles: [...new Set(obstacles)] };
}

export function supportedHypotheses(states: States): string[] {
  const matrices = [...states.matrices.keys()].sort();
  const all = new Set([...PAPER_HYPOTHESES, ...matrices.map(writeMatrixName), "indegree"]);
  return [...all].filter((text) => !obstacleTo(states, parseHypothesis(text, matrices)));
}

function obstacleTo(states: States, expression: Expression): string | undefined {
  for (const part of partsOf(expression)) {
    if (part.kind !== "basic" && part.kind !== "matrix") continue;
    const lack = part.kind === "basic" ? LACKS[part.name](states) : lacksCells(states, part.name);
    if (lack) return `The hypothesis "${part.name}" ${lack}`;
  }
  return undefined;
}

type Lack = string | false;

const LACKS: Record<BasicName, (states: States) => Lack> = {
  uniform: () => false,
  page: () => false,
  category: (states) => {
    const first = categoryOf(states.pages.type[0]);
    const isOneKind = states.pages.type.every((type) => categoryOf(type) === first);
    return lacksPosts(states) || (isOneKind && "tells no states apart: all are of one category.");
  },
  user: ({ pages }) =>
    pages.owner.every((owner) => owner === NONE) && "needs users' pages, and no state is one.",
  folk: lacksPosts,
  tfidf: lacksPosts,
  links: (states) => lacksCells(states, LINK_GRAPH),
  indegree: (states) =>
    states.indegree.every((links) => links === 0) && lacksCells(states, LINK_GRAPH),
};

function lacksPosts({ pages }: States): Lack {
  const areAllNamed = pages.type.every((type) => type === NAMED);
  return areAllNamed && "needs pages that list posts, but these states have only a name.";
}

function lacksCells({ matrices }: States, name: string): Lack {
  const matrix = matrices.get(name);
  if (!matrix) return `needs a link graph. Import a table of sources and targets as "${name}".`;
  return matrix.values.length === 0 && "has no cell between two states: check its page names.";
}

import type { States } from "../states.ts";
import type { Expression, Conditional } from "./expression.ts";
import type { Description } from "./hypothesis-kind.ts";
import { parseExpression, parseHypothesis } from "./parse-hypothesis.ts";
import { familyOf, HYPOTHESIS_KINDS, kindNamed, PAPER_HYPOTHESES } from "./registry.ts";
import { obstacleTo } from "./requirements.ts";
import { writeExpression } from "./write-hypothesis.ts";

export interface DescribedHypothesis {
  readonly expression: string;
  readonly title: string;
  readonly explanation: string;
  readonly family: string;
  readonly isFromPaper: boolean;
}

export interface SuggestedHypothesis extends DescribedHypothesis {
  /** Why this data cannot support it. */
  readonly obstacle: string | undefined;
}

/** The combinations of FolkTrails, section 4.2. */
const COMBINATIONS: Partial<Record<string, Description>> = {
  "folk*tfidf": [
    "Folksonomy consistent and semantic",
    "Visitors follow the links of posts, and prefer those to pages with similar tags.",
  ],
  "user*tfidf": [
    "User consistent and semantic",
    "Visitors stay among one user's pages, and prefer those with similar tags.",
  ],
  "folk*user": [
    "User and folksonomy consistent",
    "Visitors follow the links of posts, but only to pages of the same user.",
  ],
};

/** The paper's nine, and then whatever else this data's matrices and attributes support. */
export function suggestHypotheses(states: States): SuggestedHypothesis[] {
  const basics = HYPOTHESIS_KINDS.flatMap(({ name, takes, suggests }) =>
    (takes ? (suggests?.(states) ?? []) : [""]).map((argument): Expression => ({
      kind: "basic",
      name,
      argument,
    })),
  );
  const matrices = [...states.matrices.keys()].map((name): Expression => ({
    kind: "matrix",
    name,
  }));
  const all = [...PAPER_HYPOTHESES.map((text) => parseExpression(text)), ...basics, ...matrices];
  return all
    .map((parsed) => ({
      ...describeHypothesis(writeExpression(parsed), parsed),
      obstacle: obstacleTo(states, parsed),
    }))
    .filter(
      (one, at, list) => list.findIndex((first) => first.expression === one.expression) === at,
    )
    .filter(({ isFromPaper, obstacle }) => isFromPaper || !obstacle);
}

/** One that has no name of its own is called by its expression, as is one that cannot be parsed. */
export function describeHypothesis(
  expression: string,
  parsed?: Expression | Conditional,
): DescribedHypothesis {
  const single = parsed?.kind === "if" ? undefined : parsed;
  const [title, explanation] = (single && describe(single)) ?? [expression, ""];
  const isFromPaper = single !== undefined && PAPER_HYPOTHESES.includes(writeExpression(single));
  return { expression, title, explanation, family: familyOfHypothesis(parsed), isFromPaper };
}

function familyOfHypothesis(parsed?: Expression | Conditional): string {
  if (parsed?.kind === "basic") return familyOf(kindNamed(parsed.name)!);
  if (parsed?.kind === "matrix") return "Imported matrices";
  return parsed?.kind === "if" ? "Groups" : "Combined hypotheses";
}

/** A name for readers, if the hypothesis is a single one or among the paper's nine. */
export function titleOfHypothesis(text: string, matrices: readonly string[]): string | undefined {
  const parsed = parseHypothesis(text, matrices);
  return parsed.kind === "if" ? undefined : describe(parsed)?.[0];
}

function describe(expression: Expression): Description | undefined {
  if (expression.kind === "basic") return kindNamed(expression.name)!.describe(expression.argument);
  if (expression.kind === "matrix")
    return [expression.name, "Visitors follow this imported matrix."];
  return COMBINATIONS[writeExpression(expression)];
}

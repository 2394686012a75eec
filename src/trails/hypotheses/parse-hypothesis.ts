import { didYouMean } from "../../basics/did-you-mean.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import { refuse } from "../../basics/refuse.ts";
import type { Expression, Conditional, Term } from "./expression.ts";
import type { HypothesisKind } from "./hypothesis-kind.ts";
import { parseCondition } from "./parse-condition.ts";
import { HYPOTHESIS_KINDS, kindNamed, PAPER_HYPOTHESES } from "./registry.ts";
import { Tokens } from "./tokens.ts";
import { writeMatrixName } from "./write-hypothesis.ts";

const MAX_EXPRESSION_LENGTH = 500;
const MAX_EXPRESSION_DEPTH = 10;

/**
 * hypothesis = "if(" condition "," hypothesis "," hypothesis ")" | mixture
 * mixture    = product ("+" product)*
 * product    = (weight | factor) ("*" (weight | factor))*
 * factor     = "!" factor | operand ("^" number)?
 * operand    = name | name "(" argument ")" | "(" mixture ")"
 */
export function parseHypothesis(
  text: string,
  matrices: readonly string[] = [],
): Expression | Conditional {
  if (text.length > MAX_EXPRESSION_LENGTH) {
    const message = `A hypothesis may have ${MAX_EXPRESSION_LENGTH} characters, not ${text.length}.`;
    throw new FolkscopeError("LIMIT_EXCEEDED", message);
  }
  return new Parser(new Tokens(text), matrices).parse();
}

/** Parses a hypothesis where `if(…)` is not allowed. */
export function parseExpression(text: string, matrices: readonly string[] = []): Expression {
  const hypothesis = parseHypothesis(text, matrices);
  if (hypothesis.kind !== "if") return hypothesis;
  refuse(`A hypothesis with groups cannot stand here: ${text}`);
}

const ONLY_OUTERMOST = '"if" can only stand outermost, or as a whole branch of another "if".';

class Parser {
  private readonly tokens: Tokens;
  private readonly matrices: readonly string[];

  constructor(tokens: Tokens, matrices: readonly string[]) {
    this.tokens = tokens;
    this.matrices = matrices;
  }

  parse(): Expression | Conditional {
    const hypothesis = this.hypothesis(0);
    if (this.tokens.peek() !== undefined) this.tokens.unexpected('"*", "+" or the end');
    return hypothesis;
  }

  private hypothesis(depth: number): Expression | Conditional {
    const { tokens } = this;
    if (!this.isAtSplit()) return this.unweighted(() => this.mixture(depth));
    const start = (tokens.position += 2);
    const condition = parseCondition(tokens);
    const text = tokens.textFrom(start);
    const [ifMet, otherwise] = ["that meet the condition", "that do not"].map((which) => {
      if (!tokens.take(",")) tokens.unexpected(`"," and a hypothesis for the transitions ${which}`);
      return this.hypothesis(depth + 1);
    });
    if (!tokens.take(")")) tokens.unexpected('"*", "+" or ")"');
    if (["*", "+", "^"].includes(tokens.peek() ?? "")) tokens.fail(ONLY_OUTERMOST);
    return { kind: "if", condition, text, ifMet, otherwise };
  }

  private isAtSplit(): boolean {
    return this.tokens.peek() === "if" && this.tokens.peek(1) === "(";
  }

  /** A lone term keeps its weight, so that `(0.7*a) + (0.3*b)` means `0.7*a + 0.3*b`. */
  private mixture(depth: number): Term {
    const { tokens } = this;
    const start = tokens.position;
    const all = [this.product(depth)];
    while (tokens.take("+")) all.push(this.product(depth));
    if (all.length === 1) return all[0];
    const total = all.reduce((sum, { weight }) => sum + weight, 0);
    if (total === 0) tokens.fail("Every weight is 0.", start);
    if (!Number.isFinite(total)) tokens.fail("The weights are too large.", start);
    const terms = all
      .map(({ weight, expression }) => ({ weight: weight / total, expression }))
      .filter(({ weight }) => weight > 0);
    return terms.length === 1 ? terms[0] : { weight: 1, expression: { kind: "mixture", terms } };
  }

  private product(depth: number): Term {
    const { tokens } = this;
    const start = tokens.position;
    const factors: Expression[] = [];
    let weight = 1;
    do {
      const part = tokens.takeNumber() ?? this.factor(depth);
      weight *= typeof part === "number" ? part : part.weight;
      if (typeof part !== "number") factors.push(part.expression);
    } while (tokens.take("*"));
    if (factors.length === 0) {
      if (!["+", ")", undefined].includes(tokens.peek())) tokens.unexpected('"*" after the weight');
      tokens.fail(`A weight needs a hypothesis, as in "${weight}*uniform".`, start);
    }
    return { weight, expression: factors.length === 1 ? factors[0] : { kind: "product", factors } };
  }

  private factor(depth: number): Term {
    const { tokens } = this;
    if (depth > MAX_EXPRESSION_DEPTH) {
      const problem = `Parentheses and "!" may nest ${MAX_EXPRESSION_DEPTH} deep.`;
      tokens.fail(problem, tokens.position - 1, "LIMIT_EXCEEDED");
    }
    if (tokens.take("!")) {
      const operand = this.unweighted(() => this.factor(depth + 1));
      return { weight: 1, expression: { kind: "not", operand } };
    }
    const { weight, expression: base } = this.operand(depth);
    if (!tokens.take("^")) return { weight, expression: base };
    const exponent = this.positiveNumber("A power");
    return { weight: weight ** exponent, expression: { kind: "power", base, exponent } };
  }

  private operand(depth: number): Term {
    const { tokens } = this;
    if (this.isAtSplit()) tokens.fail(ONLY_OUTERMOST);
    if (!tokens.take("(")) return { weight: 1, expression: this.named() };
    const group = this.mixture(depth + 1);
    if (!tokens.take(")")) tokens.unexpected('"*", "+" or ")"');
    return group;
  }

  private named(): Expression {
    const { tokens, matrices } = this;
    const isQuoted = tokens.peek()?.startsWith('"');
    const name = tokens.takeName() ?? tokens.unexpected('a name, "!" or "("');
    const kind = kindNamed(name);
    const meansKind = kind && !isQuoted && (!kind.takes || tokens.peek() === "(");
    if (matrices.includes(name) && name !== "links" && !meansKind) return { kind: "matrix", name };
    if (kind) return { kind: "basic", name, argument: kind.takes ? this.argumentOf(kind) : "" };

    const kinds = HYPOTHESIS_KINDS.map((known) => known.name);
    const names = [...new Set([...kinds, ...matrices.map(writeMatrixName)])];
    const hint =
      didYouMean(name, [...names, ...PAPER_HYPOTHESES]) || ` There are: ${names.join(", ")}.`;
    return tokens.fail(`Unknown hypothesis "${name}".${hint}`, tokens.position - 1);
  }

  private argumentOf({ name, takes }: HypothesisKind): string {
    const { tokens } = this;
    const wanted = takes === "number" ? "a number" : "the name of a page attribute";
    if (!tokens.take("(")) tokens.unexpected(`"(" and ${wanted}`);
    const argument =
      takes === "number"
        ? String(this.positiveNumber(`The number in ${name}(…)`))
        : (tokens.takeName() ?? tokens.unexpected(wanted)).toLowerCase();
    if (!tokens.take(")")) tokens.unexpected('")"');
    return argument;
  }

  private positiveNumber(subject: string): number {
    const start = this.tokens.position;
    const number = this.tokens.takeNumber() ?? NaN;
    if (number > 0 && number < Infinity) return number;
    return this.tokens.fail(`${subject} must be a number above 0.`, start);
  }

  /** Outside a mixture, a weight changes no row's proportions, unless it is 0. */
  private unweighted(parse: () => Term): Expression {
    const start = this.tokens.position;
    const { weight, expression } = parse();
    if (!(weight > 0)) this.tokens.fail("A weight of 0 leaves nothing of this hypothesis.", start);
    return expression;
  }
}

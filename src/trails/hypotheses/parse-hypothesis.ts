import { didYouMean } from "../../basics/did-you-mean.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import { BASIC_NAMES, PAPER_HYPOTHESES, type Expression, type Term } from "./expression.ts";
import { NAME, writeMatrixName } from "./write-hypothesis.ts";

const MAX_EXPRESSION_LENGTH = 500;
const MAX_EXPRESSION_DEPTH = 10;

const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const TOKEN = new RegExp(`(?<name>${NAME})|(?<quoted>"[^"]+")|(?<number>${NUMBER})|\\S`, "gu");

const HINTS: Partial<Record<string, string>> = {
  "-": ' Beliefs are never negative: "a*!b" is a without the cells of b.',
  ",": " Write decimals with a point, and give each hypothesis on its own.",
  '"': " A quoted name needs its closing quote.",
};

/**
 * mixture = product ("+" product)*
 * product = factor ("*" factor)*
 * factor  = name | weight | "!" factor | "(" mixture ")"
 */
export function parseHypothesis(text: string, matrices: readonly string[] = []): Expression {
  if (text.length > MAX_EXPRESSION_LENGTH) {
    const message = `A hypothesis may have ${MAX_EXPRESSION_LENGTH} characters, not ${text.length}.`;
    throw new FolkscopeError("LIMIT_EXCEEDED", message);
  }
  return new Parser(text, matrices).parse();
}

class Parser {
  private readonly text: string;
  private readonly matrices: readonly string[];
  private readonly tokens: RegExpExecArray[];
  private position: number = 0;

  constructor(text: string, matrices: readonly string[]) {
    this.text = text;
    this.matrices = matrices;
    this.tokens = [...text.matchAll(TOKEN)];
  }

  parse(): Expression {
    const expression = this.unweighted(() => this.mixture(0));
    if (this.position < this.tokens.length) this.unexpected('"*", "+" or the end');
    return expression;
  }

  /** A lone term keeps its weight, so that `(0.7*a) + (0.3*b)` means `0.7*a + 0.3*b`. */
  private mixture(depth: number): Term {
    const start = this.position;
    const all = [this.product(depth)];
    while (this.take("+")) all.push(this.product(depth));
    if (all.length === 1) return all[0];
    const total = all.reduce((sum, { weight }) => sum + weight, 0);
    if (total === 0) this.fail("Every weight is 0.", start);
    if (!Number.isFinite(total)) this.fail("The weights are too large.", start);
    const terms = all
      .map(({ weight, expression }) => ({ weight: weight / total, expression }))
      .filter(({ weight }) => weight > 0);
    return terms.length === 1 ? terms[0] : { weight: 1, expression: { kind: "mixture", terms } };
  }

  private product(depth: number): Term {
    const start = this.position;
    const factors: Expression[] = [];
    let weight = 1;
    do {
      const number = this.tokens.at(this.position)?.groups?.number;
      const factor = number && this.take(number) ? undefined : this.factor(depth);
      weight *= factor?.weight ?? Number(number);
      if (factor) factors.push(factor.expression);
    } while (this.take("*"));
    if (factors.length === 0) {
      const isTermOver = ["+", ")", undefined].includes(this.tokens.at(this.position)?.[0]);
      if (!isTermOver) this.unexpected('"*" after the weight');
      this.fail(`A weight needs a hypothesis, as in "${weight}*uniform".`, start);
    }
    return { weight, expression: factors.length === 1 ? factors[0] : { kind: "product", factors } };
  }

  private factor(depth: number): Term {
    if (depth > MAX_EXPRESSION_DEPTH) {
      const problem = `Parentheses and "!" may nest ${MAX_EXPRESSION_DEPTH} deep.`;
      throw new FolkscopeError("LIMIT_EXCEEDED", this.pointAt(problem, this.position - 1));
    }
    if (this.take("!")) {
      const operand = this.unweighted(() => this.factor(depth + 1));
      return { weight: 1, expression: { kind: "not", operand } };
    }
    if (!this.take("(")) return { weight: 1, expression: this.name() };
    const group = this.mixture(depth + 1);
    if (!this.take(")")) this.unexpected('"*", "+" or ")"');
    return group;
  }

  private name(): Expression {
    const { name: bare, quoted } = this.tokens.at(this.position)?.groups ?? {};
    const name = bare ?? quoted?.slice(1, -1) ?? this.unexpected('a name, "!" or "("');
    const basic = BASIC_NAMES.find((known) => known === name);
    const isMatrix = this.matrices.includes(name) && name !== "links";
    if (!basic && !isMatrix) {
      const names = [...new Set([...BASIC_NAMES, ...this.matrices.map(writeMatrixName)])];
      const hint = didYouMean(name, [...names, ...PAPER_HYPOTHESES]);
      this.fail(`Unknown hypothesis "${name}".${hint || ` There are: ${names.join(", ")}.`}`);
    }
    this.position++;
    return basic && !(quoted && isMatrix)
      ? { kind: "basic", name: basic }
      : { kind: "matrix", name };
  }

  /** Outside a mixture, a weight changes no row's proportions, unless it is 0. */
  private unweighted(parse: () => Term): Expression {
    const start = this.position;
    const { weight, expression } = parse();
    if (!(weight > 0)) this.fail("A weight of 0 leaves nothing of this hypothesis.", start);
    return expression;
  }

  private take(text: string): boolean {
    const isNext = this.tokens.at(this.position)?.[0] === text;
    if (isNext) this.position++;
    return isNext;
  }

  private unexpected(wanted: string): never {
    const found = this.tokens.at(this.position)?.[0];
    const ending = found ? `${JSON.stringify(found)}.${HINTS[found] ?? ""}` : "the end.";
    this.fail(`Expected ${wanted}, but found ${ending}`);
  }

  private fail(problem: string, token: number = this.position): never {
    throw new FolkscopeError("BAD_USER_INPUT", this.pointAt(problem, token));
  }

  private pointAt(problem: string, token: number): string {
    const column = this.tokens.at(token)?.index ?? this.text.length;
    const line = this.text.replace(/[\s\p{Cc}]/gu, " ");
    return `${problem}\nAt character ${column + 1}:\n  ${line}\n  ${" ".repeat(column)}^`;
  }
}

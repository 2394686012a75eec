import type { Expression } from "./expression.ts";
import { kindNamed } from "./registry.ts";

/** A name that needs no quotes. */
export const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_-]*`;

const PLAIN_NAME = new RegExp(`^${NAME}$`, "u");

/** How an expression refers to an imported matrix. */
export function writeMatrixName(name: string): string {
  const kind = kindNamed(name);
  const isTaken = name !== "links" && kind !== undefined && !kind.takes;
  return !isTaken && PLAIN_NAME.test(name) ? name : `"${name}"`;
}

export function writeExpression(expression: Expression): string {
  const text = writeFactor(expression);
  return expression.kind === "mixture" ? text.slice(1, -1) : text;
}

/** An expression as text that can stand after "*". */
export function writeFactor(expression: Expression): string {
  switch (expression.kind) {
    case "basic": {
      const { name, argument } = expression;
      const isBare = PLAIN_NAME.test(argument) || kindNamed(name)?.takes === "number";
      return argument === "" ? name : `${name}(${isBare ? argument : `"${argument}"`})`;
    }
    case "matrix":
      return writeMatrixName(expression.name);
    case "not": {
      const operand = writeFactor(expression.operand);
      return expression.operand.kind === "product" ? `!(${operand})` : `!${operand}`;
    }
    case "power": {
      const base = writeFactor(expression.base);
      const isWhole = ["basic", "matrix", "mixture"].includes(expression.base.kind);
      return `${isWhole ? base : `(${base})`}^${expression.exponent}`;
    }
    case "product":
      return expression.factors.map(writeFactor).join("*");
    case "mixture": {
      const terms = expression.terms.map(
        (term) => `${term.weight}*${writeFactor(term.expression)}`,
      );
      return `(${terms.join(" + ")})`;
    }
  }
}

import { BASIC_NAMES, type Expression } from "./expression.ts";

/** A name that needs no quotes. */
export const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_-]*`;

/** How an expression refers to an imported matrix. */
export function writeMatrixName(name: string): string {
  const isTaken = name !== "links" && BASIC_NAMES.some((basic) => basic === name);
  return !isTaken && new RegExp(`^${NAME}$`, "u").test(name) ? name : `"${name}"`;
}

/** An expression as text that can stand after "*". */
export function writeFactor(expression: Expression): string {
  switch (expression.kind) {
    case "basic":
      return expression.name;
    case "matrix":
      return writeMatrixName(expression.name);
    case "not": {
      const operand = writeFactor(expression.operand);
      return expression.operand.kind === "product" ? `!(${operand})` : `!${operand}`;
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

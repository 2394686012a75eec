import { FolkscopeError, type ErrorCode } from "../../basics/errors.ts";
import { NAME } from "./write-hypothesis.ts";

const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const TOKEN = new RegExp(
  `(?<name>${NAME})|(?<quoted>"[^"]+")|(?<number>${NUMBER})|[<>!=]=|\\S`,
  "gu",
);

const HINTS: Partial<Record<string, string>> = {
  "-": ' Beliefs are never negative: "a*!b" is a without the cells of b.',
  ",": " Write decimals with a point, and give each hypothesis on its own.",
  '"': " A quoted name needs its closing quote.",
};

/** The words and signs of a hypothesis, with errors that point at one of them. */
export class Tokens {
  position: number = 0;
  private readonly text: string;
  private readonly all: RegExpExecArray[];

  constructor(text: string) {
    this.text = text;
    this.all = [...text.matchAll(TOKEN)];
  }

  /** The text of the next token, or of one further ahead. */
  peek(ahead: number = 0): string | undefined {
    return this.all.at(this.position + ahead)?.[0];
  }

  take(text: string): boolean {
    const isNext = this.peek() === text;
    if (isNext) this.position++;
    return isNext;
  }

  takeNumber(): number | undefined {
    const number = this.all.at(this.position)?.groups?.number;
    return number && this.take(number) ? Number(number) : undefined;
  }

  /** A name, without its quotes if it has them. */
  takeName(): string | undefined {
    const { name, quoted } = this.all.at(this.position)?.groups ?? {};
    if (name ?? quoted) this.position++;
    return name ?? quoted?.slice(1, -1);
  }

  /** What was written from this token up to the next. */
  textFrom(start: number): string {
    return this.text.slice(this.all[start].index, this.all.at(this.position)?.index).trim();
  }

  unexpected(wanted: string): never {
    const found = this.peek();
    const ending = found ? `${JSON.stringify(found)}.${HINTS[found] ?? ""}` : "the end.";
    this.fail(`Expected ${wanted}, but found ${ending}`);
  }

  fail(problem: string, token: number = this.position, code: ErrorCode = "BAD_USER_INPUT"): never {
    const column = this.all.at(token)?.index ?? this.text.length;
    const line = this.text.replace(/[\s\p{Cc}]/gu, " ");
    const pointer = `At character ${column + 1}:\n  ${line}\n  ${" ".repeat(column)}^`;
    throw new FolkscopeError(code, `${problem}\n${pointer}`);
  }
}

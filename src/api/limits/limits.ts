import { FolkscopeError } from "../../basics/errors.ts";

/** What one operation from a client may ask for. docs/api.md lists these limits. */
export const LIMITS = {
  bodyBytes: 8 * 2 ** 20,
  tokens: 250_000,
  selections: 1000,
  aliases: 100,
  repeatsOfField: 32,
  nesting: 64,
  depth: 20,
  pageSize: 10_000,
  cost: 500_000,
  inputBytes: 16 * 2 ** 20,
  answerValues: 1_000_000,
  answerBytes: 64 * 2 ** 20,
  largestAnswersAtOnce: 3,
  queuedJobs: 100,
} as const;

export function pastLimit(subject: string, limit: number, remedy: string = ""): FolkscopeError {
  const message = `${subject} is past the limit of ${limit.toLocaleString("en")}. ${remedy}`;
  return new FolkscopeError("LIMIT_EXCEEDED", message.trimEnd());
}

/** For the limits that a field sets on its own arguments. */
export function requireAtMost(name: string, value: number, limit: number): void {
  if (value <= limit) return;
  throw new FolkscopeError("LIMIT_EXCEEDED", `${name} can be at most ${limit}, but is ${value}.`);
}

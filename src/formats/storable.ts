import { FolkscopeError } from "../basics/errors.ts";

/** The most UTF-8 bytes that the store takes for each kind of text. */
export const MAX_BYTES = {
  "user name": 1000,
  tag: 1000,
  "page name": 1000,
  "matrix name": 100,
  method: 100,
  "link type": 100,
  "attribute name": 1000,
  "resource key": 16_000,
  title: 1_000_000,
  URL: 1_000_000,
  description: 1_000_000,
  attribute: 1_000_000,
} as const;

/** Work on a post grows with the square of its tags. The largest in the tested data sets has 173. */
export const MAX_TAGS_IN_POST = 1_000;

export const TOO_MANY_TAGS: string = `has more than the limit of ${MAX_TAGS_IN_POST.toLocaleString("en")} tags.`;

export type TextKind = keyof typeof MAX_BYTES;

/** PostgreSQL's text holds no NUL, and UTF-8 no half of a surrogate pair. */
export function isStorable(text: string): boolean {
  return !text.includes("\0") && text.isWellFormed();
}

export function checkStorable(kind: TextKind, text: string): void {
  const limit = MAX_BYTES[kind];
  const isTooLong = text.length * 3 > limit && Buffer.byteLength(text) > limit;
  if (!isTooLong && isStorable(text)) return;
  const subject = `The ${kind} ${JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text)}`;
  throw isTooLong
    ? new FolkscopeError("LIMIT_EXCEEDED", `${subject} is longer than the limit of ${limit} bytes.`)
    : new FolkscopeError("BAD_USER_INPUT", `${subject} holds a NUL or half a surrogate pair.`);
}

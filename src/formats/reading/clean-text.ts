import { normalizeName } from "../../folksonomy/normalize-name.ts";
import { normalizeTag } from "../../folksonomy/normalize-tag.ts";
import { checkStorable, type TextKind } from "../storable.ts";
import { MalformedRow } from "./rows.ts";

/** Most names are like this, and need no further look. */
const PLAIN_NAME = /^[!-~]{1,100}$/;
const PLAIN_TAG = /^[!-@[-~]{1,100}$/;

/** A name that identifies something, trimmed and composed. */
export function cleanName(kind: TextKind, name: string): string {
  if (PLAIN_NAME.test(name)) return name;
  // Composing takes quadratic time on long runs of accents, so the length is also checked before.
  const clean = storable(kind, normalizeName(storable(kind, name.trim())));
  if (clean === "") throw new MalformedRow(`the ${kind} is empty.`);
  return clean;
}

/** The tag as it is stored, which is empty for a blank one. */
export function cleanTag(tag: string): string {
  return PLAIN_TAG.test(tag) ? tag : storable("tag", normalizeTag(storable("tag", tag.trim())));
}

/** Text that was copied from a web page has no-break spaces, which would make a second, equal-looking tag. */
export function cleanCopiedTag(tag: string): string {
  return PLAIN_TAG.test(tag) ? tag : cleanTag(tag.replace(/[\u00A0\u2007\u202F]/g, " "));
}

/** Free text such as a title, or nothing if it is blank. */
export function cleanText(kind: TextKind, text: string | null | undefined): string | undefined {
  return text ? storable(kind, text.trim()) || undefined : undefined;
}

/** The store would refuse it too, but could not say on which line it stands. */
function storable(kind: TextKind, text: string): string {
  try {
    checkStorable(kind, text);
    return text;
  } catch (error) {
    throw new MalformedRow((error as Error).message.replace(/^The/, "the"));
  }
}

import { normalized } from "../basics/unicode.ts";

const PLAIN_LOWER_CASE = /^[!-@[-~]*$/;

/** The one spelling under which a tag is stored and looked up: trimmed, lower-cased and NFC. */
export function normalizeTag(tag: string): string {
  // Composing comes last because lower-casing can leave a pair that composes.
  return PLAIN_LOWER_CASE.test(tag) ? tag : normalized(tag.trim().toLowerCase(), "NFC");
}

const PLAIN_LOWER_CASE = /^[!-@[-~]*$/;

/** Composing takes quadratic time on a run of accents, and no tag this long could be stored. */
const MAX_COMPOSED_LENGTH = 4000;

/** The one spelling under which a tag is stored and looked up: trimmed, lower-cased and NFC. */
export function normalizeTag(tag: string): string {
  if (PLAIN_LOWER_CASE.test(tag)) return tag;
  // Composing comes last because lower-casing can leave a pair that composes.
  const lowered = tag.trim().toLowerCase();
  return lowered.length > MAX_COMPOSED_LENGTH ? lowered : lowered.normalize("NFC");
}

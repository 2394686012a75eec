/** No writing has such a run, and ordering the marks of a long one takes quadratic time. */
const ENDLESS_MARKS = /(?:^|\P{M})\p{M}{256}/u;

/** `String.normalize` for text from anyone, which must not be able to stall the process. */
export function normalized(text: string, form: "NFC" | "NFKD"): string {
  return text.length > 256 && ENDLESS_MARKS.test(text) ? text : text.normalize(form);
}

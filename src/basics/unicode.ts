/** Combining marks, and two half-width kana signs that decompose to such. */
const MARKS = String.raw`\p{M}\uFF9E\uFF9F`;

export const MARK: RegExp = new RegExp(`[${MARKS}]`, "u");

/** No real text has this many combining marks in a row, and sorting such a run takes quadratic time. */
export const ENDLESS_RUN = 255;

const START_OF_RUN = new RegExp(`(?<![${MARKS}])[${MARKS}]{${ENDLESS_RUN}}`, "gu");
const END_OF_RUN = new RegExp(`[^${MARKS}]`, "gu");

/**
 * `String.normalize` in linear time, for untrusted text. An overlong run of marks stays as it is,
 * and the text around it is normalised.
 */
export function normalized(text: string, form: "NFC" | "NFKD" = "NFC"): string {
  if (text.length < ENDLESS_RUN) return text.normalize(form);
  const next = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.exec(text)?.index ?? text.length;
  };
  let result = "";
  for (let done = 0; done < text.length;) {
    const start = next(START_OF_RUN, done);
    const end = next(END_OF_RUN, start);
    result += text.slice(done, start).normalize(form) + text.slice(start, end);
    done = end;
  }
  return result;
}

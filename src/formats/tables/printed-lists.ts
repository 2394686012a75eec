import { MalformedRow, quoted } from "../reading/rows.ts";

/** What programs put around a list when they print it into one cell. */
const WRAPPERS = [
  // JSON, Python, NumPy, DuckDB and Spark.
  /^\[(.*)\]$/s,
  // PostgreSQL's arrays and Python's sets.
  /^\{(.*)\}$/s,
  // Python's tuples.
  /^\((\s*(?:u?['"].*)?)\)$/s,
  /^frozenset\(\{?(.*?)\}?\)$/s,
  /^array\(\[(.*)\](?:,\s*dtype=[^\]]{1,20})?\)$/s,
  // R and Scala.
  /^(?:c|list|set|List|WrappedArray|ArraySeq|ArrayBuffer)\((.*)\)$/s,
  /^character\(0()\)$/,
];

const IN_QUOTES = String.raw`"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'`;
/** NumPy puts only white space between quoted items. */
const QUOTED_ITEM = new RegExp(
  String.raw`\s*(?:np\.str_\(|[ub])?(?:${IN_QUOTES})\)?(?:\s*(?:,|$)|\s+)`,
  "ys",
);
const NO_ITEM = /^(?:NULL|null|None|nan|NA)$/;
const NO_ITEM_BEFORE_QUOTED = /\s*(?:None|nan)\s+(?=['"])/y;
const NESTED = /^\s*(?:\{.*\}|\[\s*["'].*\])\s*$/s;
/** In JSON or Python, the member of an object that holds the tag. */
const NAME_MEMBER = new RegExp(
  String.raw`["'](?:name|label|tag|term)["']:\s*(?:${IN_QUOTES})`,
  "gs",
);
const NUMBERS = /^[\d\s]+$/;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00[\da-f]{6})|(.))/gis;
const CONTROLS: Partial<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };

/** What stands inside a printed list, or nothing if the text is none. */
export function insideOfList(text: string): string | undefined {
  if (!/[\]})]/.test(text.slice(-1))) return undefined;
  for (const wrapper of WRAPPERS) {
    const inside = wrapper.exec(text)?.[1];
    if (inside !== undefined) return inside;
  }
  return undefined;
}

/** A list that is empty or has quoted items is surely a list, whereas `[solved]` may be one tag. */
export function isEmptyOrQuoted(inside: string): boolean {
  return /^\s*(?:$|(?:np\.str_\(|[ub])?["'])/.test(inside);
}

/** The items of a list, which may be quoted or bare. Missing values are left out. */
export function itemsOf(inside: string, separator: string = ","): string[] {
  if (NUMBERS.test(inside)) return inside.trim().split(/\s+/);
  if (NESTED.test(inside)) return namesOfObjects(inside);
  const items: string[] = [];
  const matchAt = (pattern: RegExp, at: number): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(inside);
  };
  let isAfterQuoted = false;
  for (let at = 0; at < inside.length;) {
    const match = matchAt(QUOTED_ITEM, at) ?? matchAt(NO_ITEM_BEFORE_QUOTED, at);
    if (match) {
      const item = unescaped(match[1] ?? match[2] ?? "");
      // Python prints bytes as b'caf\xc3\xa9'.
      const isBytes = match[0].trimStart().startsWith("b");
      items.push(isBytes ? Buffer.from(item, "latin1").toString() : item);
      at += match[0].length;
      isAfterQuoted = true;
      continue;
    }
    const end = inside.indexOf(separator, at);
    const bare = inside.slice(at, end < 0 ? undefined : end).trim();
    // A quote that never closes, or the dots with which NumPy shortens a long list.
    if (bare.startsWith('"') || (isAfterQuoted && /^(?:'|\.\.\.|…)/.test(bare)))
      throw new MalformedRow(`the list ${quoted(inside)} is not whole.`);
    if (!NO_ITEM.test(bare)) items.push(bare);
    at = end < 0 ? inside.length : end + separator.length;
  }
  return items.filter((item) => item !== "");
}

/** Some APIs give each tag as an object with its name. */
function namesOfObjects(inside: string): string[] {
  const names = Array.from(inside.matchAll(NAME_MEMBER), (one) => unescaped(one[1] ?? one[2]));
  const objects = inside.match(/\{\s*["']/g) ?? [];
  if (names.length > 0 && names.length === objects.length) return names;
  throw new MalformedRow(`the list ${quoted(inside)} holds lists or objects in place of tags.`);
}

function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (_, byte?: string, unit?: string, point?: string, other = "") => {
    const code = byte ?? unit ?? point;
    if (code === undefined) return CONTROLS[other as string] ?? (other as string);
    return String.fromCodePoint(Math.min(parseInt(code, 16), 0x10ffff));
  });
}

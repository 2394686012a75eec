import { FolkscopeError } from "../../basics/errors.ts";
import { ENDLESS_RUN, MARK, normalized } from "../../basics/unicode.ts";
import { isStorable } from "../../formats/storable.ts";
import type { Condition } from "./conditions.ts";
import { quoted } from "./global-id.ts";
import type { Statement } from "./statement.ts";

const MAX_SEARCH_LENGTH = 200;
const LONG_TEXT_BYTES = 1_000;
const ACCENTS = "[\u0300-\u036f]";

/** Letters that Unicode does not take apart, with what people type for them. */
const SPELLINGS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "’": "'",
};

/** Whether each word of a search is in one of these columns, ignoring case and accents. */
export function hasWords(...columns: string[]): Condition<string> {
  const searched = `(concat_ws(' ', ${columns.join()}) COLLATE "C")`;
  return (statement, search) => matches(statement, searched, search, patternsOfWords);
}

/** Whether a column holds just this text, ignoring case and accents. */
export function isSpelt(column: string): Condition<string> {
  const whole = (folded: string): string[] => [literally(folded.trim())];
  return (statement, text) => matches(statement, `(${column} COLLATE "C")`, text, whole);
}

function patternsOfWords(folded: string): string[] | undefined {
  return folded.match(/\S+/g)?.map((word) => `%${literally(word)}%`);
}

function literally(text: string): string {
  return text.replace(/[%_\\]/g, "\\$&");
}

/**
 * SQL's own case folding depends on the server's locale, and under the collation "C" it knows only
 * ASCII. So the statement is told which other characters fold to the letters of the search.
 */
function matches(
  statement: Statement,
  searched: string,
  search: string,
  patternsOf: (folded: string) => string[] | undefined,
): string {
  if (search.length > MAX_SEARCH_LENGTH) {
    const message = `The search ${quoted(search)} is longer than ${MAX_SEARCH_LENGTH} characters.`;
    throw new FolkscopeError("LIMIT_EXCEEDED", message);
  }
  if (!isStorable(search)) return "false";
  const plain = normalized(search, "NFKD").replace(new RegExp(ACCENTS, "g"), "");
  const folded = Array.from(plain, fold).join("");
  const patterns = patternsOf(folded);
  if (!patterns) return "true";

  const text = (value: string): string => statement.bind(value, "text");
  const variants = [...foldedCharacters()].filter(([, to]) =>
    Array.from(to).some((letter) => folded.includes(letter)),
  );
  const single = variants.filter(([, to]) => Array.from(to).length === 1);
  // PostgreSQL, too, takes quadratic time over an endless run of marks, and cannot be stopped in it.
  const bounded = `CASE WHEN octet_length(${searched}) < ${LONG_TEXT_BYTES} THEN ${searched}
    ELSE regexp_replace(${searched}, ${text(endlessRunPattern())}, '', 'g') END`;
  let unaccented = `regexp_replace(normalize(${bounded}, NFKD), ${text(ACCENTS)}, '', 'g')`;
  for (const [from, to] of variants.filter((variant) => !single.includes(variant))) {
    unaccented = `replace(${unaccented}, ${text(from)}, ${text(to)})`;
  }
  const [from, to] = [0, 1].map((side) => text(single.map((pair) => pair[side]).join("")));
  return `lower(CASE WHEN octet_length(${searched}) = length(${searched}) THEN ${searched}
    ELSE translate(${unaccented}, ${from}, ${to}) END) LIKE ALL(${statement.bind(patterns, "text[]")})`;
}

function fold(character: string): string {
  const lower = character.toLowerCase();
  return SPELLINGS[lower] ?? lower;
}

/** No script beyond this code point has capitals. */
const LAST_CASED = 0x1e943;
let folds: Map<string, string> | undefined;

/** Each character beyond ASCII that survives decomposing and that `fold` changes, with its result. */
function foldedCharacters(): Map<string, string> {
  if (folds) return folds;
  folds = new Map();
  for (let code = 0x80; code <= LAST_CASED; code++) {
    const character = String.fromCodePoint(code);
    const folded = fold(character);
    if (folded !== character && normalized(character, "NFKD") === character) {
      folds.set(character, folded);
    }
  }
  return folds;
}

/** The marks beyond this code point are never put in order. */
const LAST_ORDERED_MARK = 0x1ffff;
let endlessRun: string | undefined;

/** PostgreSQL's patterns have no class for marks, so their ranges are spelt out. */
function endlessRunPattern(): string {
  if (endlessRun) return endlessRun;
  const isMark = (code: number): boolean => MARK.test(String.fromCodePoint(code));
  let ranges = "";
  for (let first = 0x300; first <= LAST_ORDERED_MARK; first++) {
    if (!isMark(first)) continue;
    let last = first;
    while (isMark(last + 1)) last++;
    ranges += `${String.fromCodePoint(first)}-${String.fromCodePoint(last)}`;
    first = last;
  }
  return (endlessRun = `[${ranges}]{${ENDLESS_RUN},}`);
}

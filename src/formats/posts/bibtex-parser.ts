import { plugins } from "@citation-js/core";
import "@citation-js/plugin-bibtex";
import { MalformedRow } from "../reading/rows.ts";
import { plainText } from "./markup.ts";

export interface BibtexEntry {
  readonly key: string;
  /** By lower-case name, with their LaTeX. */
  readonly fields: Partial<Record<string, string>>;
  /** The value of each field of keywords, since some programs write one for each keyword. */
  readonly keywords: readonly string[];
}

/** Programs write keys that the parser refuses: none at all, or one with spaces. */
const KEY = /^(\s*@\w+\s*[{(])([^,=]*),/;
const KEYWORDS = /(?<=,\s{0,99})(?:keywords?|author_keywords|tags|mendeley-tags)(?=\s*=\s*[{"])/gi;
const MACRO = /^\s*@string\s*[{(]\s*([^\s=]+)/i;
const USED_MACRO = /\b(?:title|keywords|url)\s*=\s*([a-z][^\s,#})]*)/gi;
const LATEX = /[\\{}$~]|--|``|''/;

/** Parses the entries of one file, in order, with Citation.js. */
export class BibtexParser {
  private readonly macros = new Map<string, string>();

  /** Nothing for a comment, a preamble or a macro's definition. */
  parse(text: string): BibtexEntry | undefined {
    const macro = MACRO.exec(text)?.[1];
    if (macro) this.macros.set(macro.toLowerCase(), text);
    if (macro || /^\s*@(?:comment|preamble)\b/i.test(text)) return undefined;

    const used = new Set(Array.from(text.matchAll(USED_MACRO), ([, name]) => name.toLowerCase()));
    const macros = Array.from(used, (name) => this.macros.get(name) ?? "").join("");
    let count = 0;
    // Of two fields with one name, the parser would keep only the last.
    const source = text.replace(KEY, "$1key,").replace(KEYWORDS, () => `keywords${count++}`);
    const entries = parsed(macros + source);
    if (entries.length !== 1) throw new MalformedRow("each entry must start on a line of its own.");
    const [{ properties }] = entries;
    const fields = Object.fromEntries(
      Object.entries(properties).map(([name, value]) => [name, String(value)]),
    );
    const keywords = Object.keys(fields).filter((name) => /^keywords\d*$/.test(name));
    return {
      key: KEY.exec(text)?.[2].trim() ?? "",
      fields,
      keywords: keywords.map((name) => fields[name]),
    };
  }
}

function parsed(text: string): { properties: Record<string, string | number> }[] {
  try {
    return plugins.input.data(text, "@biblatex/text") as ReturnType<typeof parsed>;
  } catch {
    // The parser's message quotes the entry, which may hold private notes.
    throw new MalformedRow("the entry is cut off, or its braces, quotes or commas do not match.");
  }
}

/** Text as it would be printed: `M{\"u}ller` is `Müller`. */
export function withoutLatex(text: string = ""): string {
  if (!LATEX.test(text)) return text.replace(/\s+/g, " ").trim();
  try {
    const entry = { type: "misc", label: "key", properties: { abstract: text } };
    const [{ abstract = "" }] = plugins.input.data([entry], "@biblatex/entries+list") as {
      abstract?: string;
    }[];
    // It writes emphasis as HTML, and leaves the text's own `<` and `&` as they are.
    return plainText(abstract.replace(/&|<(?!\/?(?:i|b|su[bp]|span)[ >])/g, escaped));
  } catch {
    // Many fields are plain text that is no valid LaTeX, such as a price in dollars.
    return text.replace(/[{}]/g, "").replace(/\s+/g, " ").trim();
  }
}

function escaped(character: string): string {
  return character === "&" ? "&amp;" : "&lt;";
}

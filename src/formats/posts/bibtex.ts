import type { Format } from "../format.ts";
import type { Reading } from "../reading/reading.ts";
import { bibtexEntries, ENTRY_START } from "./bibtex-entries.ts";
import type { BibtexEntry } from "./bibtex-parser.ts";
import { COLLECTION_OPTIONS, ownerOf, plainDoi } from "./personal-export.ts";

/** When the entry was added, as BibSonomy, BibDesk and JabRef write it. `date` is the work's own. */
const TIME_FIELDS = ["added-at", "date-added", "creationdate", "timestamp"];

/** A comma between keywords. One between two digits belongs to a name such as `1,2-diol`. */
const COMMA = /(?<!\d),|,(?!\d)/;

/** One person's BibTeX or BibLaTeX library. An entry's keywords are its tags. */
export const bibtex: Format = {
  name: "bibtex",
  recognises({ lines }) {
    // Only comments and a few words of a heading may come first.
    const text = lines.filter((line) => !line.trimStart().startsWith("%"));
    return text.slice(0, 5).some((line) => ENTRY_START.test(line));
  },
  takes: () => COLLECTION_OPTIONS,
  async read(reading) {
    // Loaded on demand, to keep every other command's start quick.
    const { BibtexParser, withoutLatex } = await import("./bibtex-parser.ts");
    const { records, times } = reading;
    const parser = new BibtexParser();
    const user = ownerOf(reading);
    await reading.each(
      bibtexEntries(reading.text()),
      (text) => {
        const entry = parser.parse(text);
        if (!entry) return "comment";
        const { fields } = entry;
        const title = withoutLatex(fields.title);
        const url = verbatim(fields.url);
        // BibSonomy's hash is also the key of its dumps. Two libraries may use one citation key
        // for two works.
        const key =
          fields.interhash ||
          plainDoi(verbatim(fields.doi)) ||
          url ||
          [entry.key, title].filter(Boolean).join(": ");
        const tags = keywordsOf(reading, entry).map((keyword) => withoutLatex(keyword));
        const time = TIME_FIELDS.map((name) => fields[name]).find(Boolean) ?? "";
        const own = { title, description: withoutLatex(fields.abstract) };
        const fate = records.post(user, key, tags, times.read(time), own);
        return fate === "kept" ? records.resource(key, { url, isPublication: true }) : fate;
      },
      (text) => text.split(/[,\n]/, 1)[0].trim(),
    );
  },
};

/** A library mixes entries from many sources, so the separator is chosen for each entry. */
function keywordsOf({ options }: Reading, { fields, keywords }: BibtexEntry): string[] {
  const isFromBibSonomy =
    (fields.interhash ?? fields.biburl?.match(/bibsonomy/)?.[0]) !== undefined;
  return keywords.flatMap((list) => {
    const usual = list.includes(";") ? ";" : COMMA;
    const isSpaced = isFromBibSonomy && !/[,;]\s/.test(list);
    return list.split(options.tagSeparator ?? (isSpaced ? /\s+/ : usual));
  });
}

/** Removes the LaTeX escapes and braces that some programs put into a URL or a DOI. */
function verbatim(text: string = ""): string {
  return text.replace(/^\\url|[{}]|\\(?=[_%&#~$])/g, "").trim();
}

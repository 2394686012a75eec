import { FolkscopeError } from "../../basics/errors.ts";
import type { ImportReport } from "../../importing/import-files.ts";

/** What a form calls each flag that the importer's messages name. */
export const OPTION_TITLES: Readonly<Record<string, string>> = {
  "--columns": "Columns",
  "--date-order": "Date order",
  "--encoding": "Encoding",
  "--exclude": "Excluded paths",
  "--format": "Format",
  "--hypothesis": "Name of the matrix",
  "--include-private": "Include private bookmarks",
  "--include-spammers": "Include spammers",
  "--keep-automatic-tags": "Keep automatic tags",
  "--route": "Routes",
  "--seed": "Seed",
  "--since": "From",
  "--site": "Site",
  "--skip-malformed": "Skip malformed rows",
  "--tag-separator": "Tag separator",
  "--time-unit": "Time unit",
  "--time-zone": "Time zone",
  "--until": "Before",
  "--user": "Whose posts",
  "--user-share": "Share of users",
};

const VALUE_TITLES: Readonly<Record<string, string>> = {
  DMY: "day first",
  MDY: "month first",
  SECONDS: "seconds",
  SPREADSHEET_DAYS: "spreadsheet days",
};

const IN_QUOTES = String.raw`"(?:[^"\\\n]|\\.)*"`;
/** Quoted for a shell, a mapping, a path, a constant, an encoding, or one of two formats. */
const VALUE = String.raw`'(?:[^'\n]|'\\'')*'(?!\\)|(?:\w+=|/)\S*[^\s.,]|[A-Z_]{3,}\b|utf-\w+|table\b|requests\b`;
const FLAG = new RegExp(`${IN_QUOTES}|(?<![\\w-])(--[a-z-]+)(?: (${VALUE}))?`, "g");

/** Such as `use “Date order: day first”` for `use --date-order DMY`. A file's own text stays. */
export function inPlainWords(message: string): string {
  return message
    .replaceAll(" with --dry-run", "")
    .replace("write tags= for tag=", "choose it as the list of tags")
    .replace(" NAME for user=", "")
    .replace(FLAG, (whole, flag: string | undefined, value: string | undefined) => {
      const title = flag && OPTION_TITLES[flag];
      if (!title) return whole;
      if (value === undefined || value === "NAME") return `“${title}”`;
      const unquoted = value.replace(/^'(.*)'$/, "$1").replaceAll("'\\''", "'");
      return `“${title}: ${VALUE_TITLES[value] ?? unquoted}”`;
    })
    .replaceAll("” “Routes: ", " ");
}

/** The same report or refusal, for someone who has a form and no command line. */
export async function reportInPlainWords(report: Promise<ImportReport>): Promise<ImportReport> {
  const { files, ...rest } = await report.catch((error: unknown) => {
    if (!(error instanceof FolkscopeError)) throw error;
    throw new FolkscopeError(error.code, inPlainWords(error.message));
  });
  const reworded = files.map((file) => ({
    ...file,
    settings: file.settings.map(({ name, value }) => ({ name, value: inPlainWords(value) })),
    dropped: file.dropped.map(({ examples, ...counts }) => ({
      ...counts,
      examples: examples.map(({ line, text }) => ({ line, text: text && inPlainWords(text) })),
    })),
  }));
  return { ...rest, files: reworded };
}

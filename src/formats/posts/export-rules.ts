import type { Reading } from "../reading/reading.ts";
import type { Row, Table } from "../reading/table.ts";
import { textAt } from "../tables/cells.ts";
import { knownExportOf } from "../tables/known-exports.ts";
import { plainHeader } from "../tables/roles.ts";
import { plainDoi } from "./personal-export.ts";

/** What a known program's export means beyond the roles of its columns. */
export interface ExportRules {
  readonly isKnown: boolean;
  /** The further columns that these rules read. */
  readonly columns: readonly number[];
  readonly tagSeparator?: string;
  readonly isPublication?: boolean;
  readonly hasWatermarks?: boolean;
  keyOf(row: Row, resource: number): string;
  completeTags(row: Row, tags: string[]): string[];
}

const NO_RULES: ExportRules = {
  isKnown: false,
  columns: [],
  keyOf: textAt,
  completeTags: (_, tags) => tags,
};

export function exportRules({ options, tally }: Reading, table: Table): ExportRules {
  const known = knownExportOf(table.columns);
  if (!known) return NO_RULES;
  tally.settings.set("export of", known.name);
  const headers = table.columns.map(plainHeader);
  const positionsOf = (names: string = ""): number[] =>
    names
      .split(" ")
      .flatMap((name) => (name && headers.includes(name) ? headers.indexOf(name) : []));
  const otherKeys = options.columns?.resource ? [] : positionsOf(known.otherKeys);
  const automatic = positionsOf(known.automaticTags);
  const folder = positionsOf(known.builtInFolders && "folder");
  const partsOf = (row: Row, columns: number[], separator: string): string[] =>
    columns.flatMap((at) => textAt(row, at).split(separator)).filter((part) => part.trim() !== "");

  return {
    isKnown: true,
    columns: [...otherKeys, ...automatic, ...folder],
    tagSeparator: known.tagSeparator,
    isPublication: known.holdsPublications,
    hasWatermarks: known.hasWatermarks,
    keyOf(row, resource) {
      const key =
        headers[resource] === "doi" ? plainDoi(textAt(row, resource)) : textAt(row, resource);
      return key.trim() || (otherKeys.map((at) => textAt(row, at).trim()).find(Boolean) ?? "");
    },
    completeTags(row, tags) {
      const automaticTags = partsOf(row, automatic, known.tagSeparator ?? ",");
      if (!options.keepAutomaticTags) tally.automaticTags += automaticTags.length;
      const all = options.keepAutomaticTags ? [...tags, ...automaticTags] : tags;
      if (all.some((tag) => tag.trim() !== "")) return all;
      return partsOf(row, folder, " / ").filter((name) => !known.builtInFolders?.test(name.trim()));
    },
  };
}

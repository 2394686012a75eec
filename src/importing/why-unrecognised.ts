import { FolkscopeError } from "../basics/errors.ts";
import type { Sample } from "../formats/reading/sample.ts";
import { FORMAT_NAMES } from "../formats/registry.ts";
import { columnsOf, listColumns, misnamedColumn } from "../formats/tables/columns.ts";

export function nothingToImport(why: string): FolkscopeError {
  return new FolkscopeError("BAD_FILE", `There is nothing to import. ${why}`);
}

/** The likeliest cause for which no format recognised a file, and the option that would help. */
export function whyUnrecognised(sample: Sample): string {
  const { text, table, file, options } = sample;
  if (/\.(?:7z|xz|zst|rar)$/i.test(file.name)) {
    return "this kind of archive is not read. Unpack it, and import what is in it.";
  }
  if (text.includes("\0") && table?.layout !== "Parquet") {
    return "it holds NUL bytes, so it is not text. If it is UTF-16, use --encoding utf-16le.";
  }
  const misnamed = table && misnamedColumn(table, options);
  if (misnamed) return misnamed;
  const formats = `For another kind of file, use --format: ${FORMAT_NAMES.join(", ")}.`;
  if (!table || table.columns.length === 0) return `it is in no known format. ${formats}`;

  const columns = columnsOf(sample);
  const { user, resource, url, tag, tags } = columns;
  const needed = { user, resource: resource ?? url, tag: tag ?? tags };
  const missing = Object.entries(needed).flatMap(([role, at]) => (at === undefined ? role : []));
  // With no known header, the first row may be data, and private, so it is not shown.
  if (Object.keys(columns).length === 0) {
    const fix =
      "Name its columns, or give their positions, as in --columns user=login,resource=2,tag=3";
    return `it looks like a table (${table.layout}), but none of its headers is known. ${fix}. ${formats}`;
  }
  const option = `--columns ${missing.map((role) => `${role}=NAME`).join(",")}`;
  const owner = missing.join() === "user" ? " If they are all one person's, use --user NAME." : "";
  const problem = `as a table of posts, it has no column for the ${missing.join(" or the ")}`;
  return `${problem}. ${listColumns(table)} Use ${option}.${owner} ${formats}`;
}

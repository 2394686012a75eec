import { FolkscopeError } from "../basics/errors.ts";
import { hasIpAddress } from "../formats/navigation/logs/log-entry.ts";
import type { Sample } from "../formats/reading/sample.ts";
import type { Table } from "../formats/reading/table.ts";
import { FORMAT_NAMES } from "../formats/registry.ts";
import { mayBeHeader } from "../formats/tables/cell-kinds.ts";
import { findColumns, listColumns, misnamedColumn } from "../formats/tables/columns.ts";
import { proposeColumns, type Proposal } from "./propose-columns.ts";

/** A survey's question may be a header, but a longer cell is data. */
const MAX_HEADER_LENGTH = 500;

export function nothingToImport(why: string): FolkscopeError {
  return new FolkscopeError("BAD_FILE", `There is nothing to import. ${why}`);
}

/** The likeliest cause for which no format recognised a file, and the option that would help. */
export function whyUnrecognised(sample: Sample): string {
  const { text, lines, table, file, options } = sample;
  if (/\.(?:7z|xz|zst|rar)$/i.test(file.name)) {
    return "this kind of archive is not read. Unpack it, and import what is in it.";
  }
  if (text.includes("\0") && table?.layout !== "Parquet") {
    return "it holds NUL bytes, so it is not text. If it is UTF-16, use --encoding utf-16le.";
  }
  const formats = `For another kind of file, use --format: ${FORMAT_NAMES.join(", ")}.`;
  const isLog = lines.some((line) => hasIpAddress(line) && / HTTP\/|\bGET\b/.test(line));
  if (isLog && !(table && hasHeader(table))) {
    return "it looks like a log, but not in the common, combined or W3C format, nor in JSON.";
  }
  const isBrokenJson =
    !/^JSON|^Parquet/.test(table?.layout ?? "") &&
    lines.slice(0, 5).some((line) => /^\s*[{[]\s*(?:"|$)/.test(line));
  if (isBrokenJson) return "it looks like JSON, but is neither JSON Lines nor an array of objects.";
  if (!table || table.columns.length === 0) return `it is in no known format. ${formats}`;
  if (!hasHeader(table)) {
    // The first row is data, and may be private, so it is not shown.
    const positions = table.columns.map((_, at) => String(at + 1));
    const rows = [table.columns, ...table.firstRows];
    const proposal = proposeColumns({ ...table, columns: positions, firstRows: rows }, options);
    return `it looks like a table (${table.layout}) with no header. ${advice(proposal)} ${formats}`;
  }
  const misnamed = misnamedColumn(table, options);
  if (misnamed) return misnamed;
  const proposal = proposeColumns(table, options);
  const problem = `its headers do not say which column holds the ${proposal.lacking.join(", the ").replace(/,(?=[^,]*$)/, " or")}`;
  return `${problem}. ${listColumns(table)} ${advice(proposal)} ${formats}`;
}

function hasHeader({ layout, columns, firstRows }: Table): boolean {
  if (!layout.includes("separated")) return true;
  if (Object.keys(findColumns(columns, {})).length > 1) return true;
  const isPrivate = (cell: string): boolean =>
    cell.length > MAX_HEADER_LENGTH || hasIpAddress(cell) || /\d:\d\d|\/.*\?|@\w/.test(cell);
  return mayBeHeader(columns, firstRows) && !columns.some(isPrivate);
}

function advice({ columns, lacking, isComplete }: Proposal): string {
  const mapping = columns.map(([role, column]) => `${role}=${column}`).join(",");
  // Headers are anyone's text, and the option is meant to be pasted into a shell.
  const option = /^[\w=,.-]*$/.test(mapping) ? mapping : `'${mapping.replaceAll("'", "'\\''")}'`;
  const hasOneTag = columns.some(([role]) => role === "tag");
  return [
    isComplete
      ? `By their contents, try --columns ${option} with --dry-run.`
      : `If it holds posts, name the columns with --columns ${option}.`,
    ...(hasOneTag ? ["If a cell holds several tags, write tags= for tag=."] : []),
    ...(lacking.includes("user")
      ? ["If the rows are all one person's, use --user NAME for user=."]
      : []),
  ].join(" ");
}

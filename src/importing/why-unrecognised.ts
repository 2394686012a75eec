import { FolkscopeError } from "../basics/errors.ts";
import { looksLikeLog } from "../formats/navigation/client-cells.ts";
import { hasIpAddress } from "../formats/navigation/logs/log-entry.ts";
import type { Sample } from "../formats/reading/sample.ts";
import type { Table } from "../formats/reading/table.ts";
import { FORMAT_NAMES } from "../formats/registry.ts";
import { mayBeHeader } from "../formats/tables/cell-kinds.ts";
import { findColumns, listColumns, misnamedColumn } from "../formats/tables/columns.ts";
import { proposeColumns, type Proposal } from "./propose-columns.ts";

/** A survey's question may be a header, but a longer cell is data. */
const MAX_HEADER_LENGTH = 500;

/** CiteULike has the resource first, and most other files the user. */
const CHECK_ORDER = "Check that the user and the resource are the right way round.";

const UNKNOWN_LOG =
  "it looks like a log, but not in the common, combined or W3C format, nor in JSON. " +
  "Convert it to a table with the columns time, ip, target and referer.";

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
  const hasRequests = lines.some((line) => hasIpAddress(line) && / HTTP\/|\bGET\b/.test(line));
  const isLog = looksLikeLog(sample);
  if ((hasRequests || isLog) && !(table && hasHeader(table))) return UNKNOWN_LOG;
  if (table && isLog && !options.columns) {
    const fix =
      "Name its fields with --format requests --columns target=NAME,referer=NAME,time=NAME.";
    return `it looks like a log whose fields have unusual names. ${listColumns(table)} ${fix}`;
  }
  const isBrokenJson =
    !/^JSON|^Parquet/.test(table?.layout ?? "") &&
    lines.slice(0, 5).some((line) => /^\s*(?:\[\s*\{|[{[])\s*(?:"|$)/.test(line));
  if (isBrokenJson) return "it looks like JSON, but is neither JSON Lines nor an array of objects.";
  if (!table || table.columns.length === 0) return `it is in no known format. ${formats}`;
  if (!hasHeader(table)) {
    // The first row is data, and may be private, so it is not shown.
    const positions = table.columns.map((_, at) => String(at + 1));
    const rows = [table.columns, ...table.firstRows];
    const proposal = proposeColumns({ ...table, columns: positions, firstRows: rows }, options);
    return `it looks like a table (${table.layout}) with no header. ${advice(proposal)} ${CHECK_ORDER} ${formats}`;
  }
  const misnamed = misnamedColumn(table, options);
  if (misnamed) return misnamed;
  if (isSquareMatrix(table)) {
    return "it looks like a square matrix. Write one row for each cell, with the columns source, target and weight.";
  }
  const proposal = proposeColumns(table, options);
  const problem = `its headers do not say which column holds the ${proposal.lacking.join(", the ").replace(/,(?=[^,]*$)/, " or")}`;
  return `${problem}. ${listColumns(table)} ${advice(proposal)} ${formats}`;
}

export function hasHeader({ layout, columns, firstRows }: Table): boolean {
  if (!layout.includes("separated")) return true;
  if (columns.some((cell) => hasIpAddress(cell) || /\?\w{1,99}=| HTTP\//.test(cell))) return false;
  if (Object.keys(findColumns(columns, {})).length > 1) return true;
  const isPrivate = (cell: string): boolean =>
    cell.length > MAX_HEADER_LENGTH || /\d:\d\d|\/.*\?|.@\w|^#Fields:/.test(cell);
  return mayBeHeader(columns, firstRows) && !columns.some(isPrivate);
}

/** The same names stand above the columns and before the rows. */
function isSquareMatrix({ columns, firstRows }: Table): boolean {
  return firstRows.length > 1 && firstRows.every((row, at) => row[0] === columns[at + 1]);
}

function advice({ columns, lacking, isComplete, isOnePersons }: Proposal): string {
  const mapping = columns.map(([role, column]) => `${role}=${column}`).join(",");
  // Headers are anyone's text, and the option is meant to be pasted into a shell.
  const inShell = /^[\w=,.-]*$/.test(mapping) ? mapping : `'${mapping.replaceAll("'", "'\\''")}'`;
  const options = [isOnePersons && "--user NAME", mapping && `--columns ${inShell}`]
    .filter(Boolean)
    .join(" ");
  const hasOneTag = columns.some(([role]) => role === "tag");
  const ofUsers = isOnePersons
    ? "If a column names who tagged each row, give it the role user, and leave out --user."
    : "If the rows are all one person's, use --user NAME for user=.";
  return [
    isComplete
      ? `By their contents, try ${options} with --dry-run.`
      : `If it holds posts, name the columns with ${options}.`,
    ...(hasOneTag ? ["If a cell holds several tags, write tags= for tag=."] : []),
    ...(lacking.includes("user") ? [ofUsers] : []),
  ].join(" ");
}

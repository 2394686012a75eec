import { looksLikeLog } from "../formats/navigation/client-cells.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import type { Sample } from "../formats/reading/sample.ts";
import type { Table } from "../formats/reading/table.ts";
import { sampleOf } from "../formats/sample-of.ts";
import { filledCells } from "../formats/tables/cell-kinds.ts";
import { findColumns } from "../formats/tables/columns.ts";
import { checkOptions } from "./check-options.ts";
import { findFiles, type Input } from "./find-files.ts";
import { stepsFor, UNRECOGNISED, type Step } from "./plan.ts";
import { proposeColumns } from "./propose-columns.ts";
import { Scratch } from "./scratch.ts";
import { hasHeader } from "./why-unrecognised.ts";

const DESCRIBED_FILES = 20;
const DESCRIBED_COLUMNS = 500;
const EXAMPLES = 3;
const EXAMPLE_LENGTH = 60;

export interface FileDescription {
  readonly path: string;
  readonly format: string | undefined;
  readonly columns: readonly FileColumn[];
}

interface FileColumn {
  readonly name: string;
  readonly header: string | undefined;
  readonly examples: readonly string[];
  readonly role: string | undefined;
  readonly suggestedRole: string | undefined;
}

/** Looks at the start of each file, so that a user can choose among its columns. */
export async function describeFiles(
  inputs: readonly Input[],
  options: ReadOptions,
  scratchFolder: string,
): Promise<FileDescription[]> {
  checkOptions(options);
  const scratch = new Scratch(undefined, scratchFolder);
  try {
    const steps = await stepsFor(await findFiles(inputs, scratch), options);
    const isAnyRecognised = steps.some(({ format }) => format);
    // An import passes over a stray file in an archive, and reads a file of titles with its posts.
    const relevant = steps.filter(
      ({ skip, isNamed }) => !skip || (skip === UNRECOGNISED && (isNamed || !isAnyRecognised)),
    );
    const descriptions: FileDescription[] = [];
    for (const step of relevant.slice(0, DESCRIBED_FILES))
      descriptions.push(await describe(step, options));
    return descriptions;
  } finally {
    await scratch.remove();
  }
}

async function describe({ file, format }: Step, options: ReadOptions): Promise<FileDescription> {
  const sample = await sampleOf(file, options);
  const hasChoice = !format || format.takes?.(sample).includes("columns");
  const columns = hasChoice && sample.table ? columnsOf(sample, sample.table, !format) : [];
  return { path: file.path, format: format?.name, columns };
}

function columnsOf(sample: Sample, table: Table, needsSuggestions: boolean): FileColumn[] {
  const headers = hasHeader(table) ? table.columns : undefined;
  const isOwnName = (at: number): boolean =>
    Boolean(headers?.[at]) && headers?.indexOf(headers[at]) === at;
  const names = table.columns.map((header, at) => (isOwnName(at) ? header : String(at + 1)));
  const firstRows = headers ? table.firstRows : [table.columns, ...table.firstRows];
  const roles = Object.entries(findColumns(names, {}));
  const suggested = needsSuggestions
    ? proposeColumns({ ...table, columns: names, firstRows }, {}).columns
    : [];
  // A log's cells hold addresses, which no answer repeats.
  const shownRows = looksLikeLog(sample) ? [] : firstRows;
  return names.slice(0, DESCRIBED_COLUMNS).map((name, at) => ({
    name,
    header: headers?.[at] || undefined,
    examples: [...new Set(filledCells(shownRows, at))]
      .slice(0, EXAMPLES)
      .map((cell) => cell.slice(0, EXAMPLE_LENGTH).toWellFormed()),
    role: roles.find(([, position]) => position === at)?.[0],
    suggestedRole: suggested.find(([, column]) => column === name)?.[0],
  }));
}

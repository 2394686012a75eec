import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { refuseUnless, requireOneOf } from "../../basics/refuse.ts";
import { checkBins } from "../../evaluation/breakdown.ts";
import { requireConfidence } from "../../evaluation/significance.ts";
import { RESULT_TABLES } from "../../reports/evaluation/result-tables.ts";
import { requireEmptyFolder } from "../empty-folder.ts";
import { enumValue } from "../options.ts";
import type { OutputOptions } from "./output-options.ts";

/** A field that gives text, and the file for it. Without one it is printed. */
export interface Output {
  readonly field: string;
  readonly path?: string;
}

export type Texts = Readonly<Record<`text${number}`, string>>;

const TABLE_NAMES = Object.keys(RESULT_TABLES).map(dashed);
/** These tables are written only on request, since they are long, or empty for most recommenders. */
const ONLY_IF_NAMED = ["posts", "calibration", "precision-coverage"];

export function printedTables({ table = ["accuracy"] }: OutputOptions): string[] {
  return table.map(dashed);
}

/** The tables to print. It also checks the options, so that a mistake shows before the evaluation runs. */
export function tablesToPrint(options: OutputOptions): Output[] {
  const { format = "text", confidence, bins } = options;
  const printed = printedTables(options);
  for (const name of printed) requireOneOf("table", name, TABLE_NAMES);
  refuseUnless(
    printed.length === 1 || format === "text" || format === "latex",
    `Several tables do not make one ${format.toUpperCase()} file. Print one, or write all with --out.`,
  );
  if (confidence !== undefined) requireConfidence(confidence);
  if (bins) {
    checkBins(bins);
    refuseUnless(
      printed.some((name) => name.startsWith("by-")),
      "--bins needs a table with groups, such as --table by-history-length.",
    );
  }
  return printed.map((name) => ({ field: tableField(name, format, options) }));
}

/** The tables and the manifest that `--out` writes. Its folder must be new or empty. */
export async function filesOfFolder(
  out: string,
  options: OutputOptions,
  hasSearch: boolean,
): Promise<Output[]> {
  await requireEmptyFolder(out);
  const printed = printedTables(options);
  const isWanted = (name: string): boolean =>
    printed.includes(name) || (name === "search" ? hasSearch : !ONLY_IF_NAMED.includes(name));
  const inLatex = new Set(["accuracy", ...printed.filter((name) => name.startsWith("by-"))]);
  const files = [
    ...TABLE_NAMES.filter(isWanted).map((name) => [
      `${name}.csv`,
      tableField(name, "csv", options),
    ]),
    ...Array.from(inLatex, (name) => [`${name}.tex`, tableField(name, "latex", options)]),
    ["accuracy.json", tableField("accuracy", "json", options)],
    ["manifest.json", "manifest"],
  ];
  return files.map(([name, field]) => ({ field, path: join(out, name) }));
}

/** For each data set, the files that get its precision–recall plot. */
export async function plotFiles(
  datasets: readonly string[],
  { plot, out }: OutputOptions & { out?: string },
): Promise<string[][]> {
  const isOne = datasets.length === 1;
  if (plot !== undefined) {
    refuseUnless(/\.svg$/i.test(plot), `The figure is SVG, so "${plot}" must end in .svg.`);
    refuseUnless(
      isOne || plot.includes("{dataset}"),
      "Each data set has a plot of its own. Put {dataset} into the file's name.",
    );
  }
  const files = datasets.map((dataset) => {
    const name = encodeURIComponent(dataset);
    const inFolder = isOne ? "precision-recall.svg" : `precision-recall-${name}.svg`;
    return [plot?.replaceAll("{dataset}", name), out && join(out, inFolder)].filter(
      (path) => path !== undefined,
    );
  });
  for (const path of files.flat()) await mkdir(dirname(path), { recursive: true });
  return files;
}

export function plotField({ k }: OutputOptions): string {
  return `plot: precisionRecallPlot(k: ${k ?? null})`;
}

export function fieldsOf(outputs: readonly Output[]): string {
  return outputs.map(({ field }, index) => `text${index}: ${field}`).join("\n");
}

export async function deliver(outputs: readonly Output[], texts: Texts): Promise<void> {
  const printed = outputs.flatMap(({ path }, index) =>
    path === undefined ? texts[`text${index}`] : [],
  );
  process.stdout.write(printed.join("\n"));
  for (const [index, { path }] of outputs.entries())
    if (path) await writeFile(path, texts[`text${index}`]);
}

function tableField(name: string, format: string, options: OutputOptions): string {
  const { measures = [], k = null, intervals = null, baseline = null, confidence = null } = options;
  // The bins are meant for the tables that were named, and not for all that --out writes.
  const bins = (printedTables(options).includes(name) && options.bins) || null;
  return `table(
    of: ${enumValue(name)}, format: ${enumValue(format)}, k: ${k}, confidence: ${confidence},
    measures: [${measures.map(({ metric, k }) => `{ metric: ${metric}, k: ${k} }`).join()}],
    intervals: ${intervals}, baseline: ${JSON.stringify(baseline)}, bins: ${JSON.stringify(bins)}
  )`;
}

function dashed(name: string): string {
  return name.toLowerCase().replaceAll("_", "-");
}

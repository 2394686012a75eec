import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { refuseUnless, requireOneOf } from "../../evaluation/protocol.ts";
import type { MeasureInput } from "../../generated/graphql/index.ts";
import { RESULT_TABLES } from "../../reports/evaluation/result-tables.ts";
import { requireEmptyFolder } from "../empty-folder.ts";
import { enumValue } from "../options.ts";

export interface OutputOptions {
  readonly table: readonly string[];
  readonly format: string;
  readonly measures?: readonly MeasureInput[];
  readonly k: number;
  readonly intervals?: boolean;
  readonly baseline?: string;
  readonly confidence: number;
  readonly plot?: string;
  readonly out?: string;
}

/** A field of `Evaluation` that gives text, and the file for it. Without one it is printed. */
export interface Output {
  readonly field: string;
  readonly path?: string;
}

const TABLE_NAMES = Object.keys(RESULT_TABLES).map((name) =>
  name.toLowerCase().replaceAll("_", "-"),
);

/** What the options ask for. Whatever could go wrong with it should do so before the long part. */
export async function outputsOf(options: OutputOptions, hasSearch: boolean): Promise<Output[]> {
  const { format, k, plot, out } = options;
  const printed = options.table.map((name) => name.toLowerCase().replaceAll("_", "-"));
  for (const name of printed) requireOneOf("table", name, TABLE_NAMES);
  refuseUnless(
    printed.length === 1 || format === "text" || format === "latex",
    `Several tables do not make one ${format.toUpperCase()} file. Print one, or write all with --out.`,
  );
  const figure = `precisionRecallPlot(k: ${k})`;
  const outputs: Output[] = printed.map((name) => ({ field: tableField(name, format, options) }));
  if (plot !== undefined) {
    refuseUnless(/\.svg$/i.test(plot), `The figure is SVG, so "${plot}" must end in .svg.`);
    await mkdir(dirname(plot), { recursive: true });
    outputs.push({ field: figure, path: plot });
  }
  if (out === undefined) return outputs;

  await requireEmptyFolder(out);
  const isWanted = (name: string): boolean =>
    printed.includes(name) || (name === "search" ? hasSearch : name !== "posts");
  const files = [
    ...TABLE_NAMES.filter(isWanted).map((name) => [
      `${name}.csv`,
      tableField(name, "csv", options),
    ]),
    ["accuracy.tex", tableField("accuracy", "latex", options)],
    ["accuracy.json", tableField("accuracy", "json", options)],
    ["precision-recall.svg", figure],
    ["manifest.json", "manifest"],
  ];
  return [...outputs, ...files.map(([name, field]) => ({ field, path: join(out, name) }))];
}

export async function deliver(outputs: readonly Output[], texts: readonly string[]): Promise<void> {
  process.stdout.write(texts.filter((_, index) => outputs[index].path === undefined).join("\n"));
  for (const [index, { path }] of outputs.entries()) if (path) await writeFile(path, texts[index]);
}

function tableField(name: string, format: string, options: OutputOptions): string {
  const { measures = [], k, intervals = false, baseline = null, confidence } = options;
  return `table(
    of: ${enumValue(name)}, format: ${enumValue(format)}, k: ${k}, confidence: ${confidence},
    measures: [${measures.map(({ metric, k }) => `{ metric: ${metric}, k: ${k} }`).join()}],
    intervals: ${intervals}, baseline: ${JSON.stringify(baseline)}
  )`;
}

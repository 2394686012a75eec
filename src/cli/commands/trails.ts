import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command, Option } from "commander";
import type { ReportFile } from "../../reports/trails/render-report.ts";
import { requireEmptyFolder } from "../empty-folder.ts";
import { enumValue, jsonObject, number, wholeNumber } from "../options.ts";
import type { Placement } from "../query-data.ts";
import { say } from "../terminal.ts";
import { SETTING_NAMES, settingsInput, withTrailSettings } from "../transition-options.ts";
import type { SettingFlags } from "../transition-options.ts";
import { withContext } from "../with-context.ts";

interface Options extends Placement, SettingFlags {
  readonly concentrations?: number[];
  readonly subset?: string[];
  readonly where?: object;
  readonly orders?: number;
  readonly contributions?: boolean;
  readonly stability?: boolean;
  readonly mixture?: boolean;
  readonly seed?: number;
  readonly repeat?: string;
  readonly format: string;
  readonly out?: string;
}

const ANALYSES = ["contributions", "stability", "mixture"] as const;
const SET_BY_MANIFEST = [
  "concentrations",
  "subset",
  "where",
  "orders",
  "seed",
  ...SETTING_NAMES,
  ...ANALYSES,
];

/** Parses an option whose values come with commas between them, or one at a time. */
function list<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, ...text.split(",").map((item) => parse(item.trim()))];
}

export const command: Command = new Command("trails")
  .description("compare hypotheses about navigation, with the tables and charts of FolkTrails")
  .argument("<dataset>", "the data set's name")
  .argument(
    "[hypotheses...]",
    "such as 'user*tfidf' or 'links*same(category)'; the paper's nine by default",
  )
  .optionsGroup("What to compare:")
  .option(
    "--concentrations <list>",
    "the values of K, how firmly a hypothesis is believed, such as 0,10,1000; by default 0 and powers of ten",
    list(number),
  )
  .option(
    "--subset <list>",
    "the subsets of transitions, such as overall,inside,short-term; all twelve by default",
    list(enumValue),
  )
  .option(
    "--where <json>",
    `keep only the transitions that match this filter, such as '{"from": "2010-01-01"}'`,
    jsonObject,
  )
  .addOption(
    new Option(
      "--repeat <manifest>",
      "repeat the comparison that this manifest file describes",
    ).conflicts(SET_BY_MANIFEST),
  )
  .option("--queue", "run it as a background job; workers can then share --stability and --mixture")
  .optionsGroup("Thresholds:");

withTrailSettings(command)
  .optionsGroup("Further analyses, for each subset:")
  .option(
    "--contributions",
    "show the pages that make the most difference between the best two hypotheses",
  )
  .option("--stability", "show how the ranking changes when visitors are resampled or left out")
  .option(
    "--mixture",
    "fit the best blend of the hypotheses on half the visitors, and score it on the others",
  )
  .option(
    "--orders <highest>",
    "test how many earlier pages matter, from 0 up to this many",
    wholeNumber(0),
  )
  .option(
    "--seed <number>",
    "decides the random choices of --stability and --mixture; 1 by default",
    wholeNumber(0),
  )
  .optionsGroup("Output:")
  .addOption(
    new Option("--format <name>", "how the tables are printed")
      .choices(["text", "csv", "json", "latex"])
      .default("text"),
  )
  .option("--out <folder>", "write every table and chart, and the manifest, to a new folder")
  .action(async (dataset: string, hypotheses: string[], options: Options) => {
    const { repeat, format, out } = options;
    if (repeat !== undefined && hypotheses.length > 0) {
      command.error("error: a repeat takes its hypotheses from the manifest");
    }
    const [operation, question] =
      repeat === undefined
        ? [
            reportQuery("TrailReportInput", "trailReport(input: $question)"),
            inputOf(hypotheses, options),
          ]
        : [
            reportQuery("String!", "repeatTrailReport(manifest: $question)"),
            await readFile(repeat, "utf8"),
          ];
    if (out !== undefined) await requireEmptyFolder(out);
    // The schema loads while PostgreSQL starts.
    const api = import("../query-data.ts");
    const variables = { dataset, question, format: enumValue(format), hasFiles: out !== undefined };
    const { report } = await withContext(async (context) =>
      (await api).queryDataset<{ report: { summary: string; files: ReportFile[] } }>(
        context,
        operation,
        variables,
        options,
      ),
    );
    process.stdout.write(report.summary);
    if (out === undefined) return;
    for (const { name, content } of report.files) await writeFile(join(out, name), content);
    say(`Wrote ${report.files.length} files to ${out}.`);
  });

function inputOf(hypotheses: readonly string[], options: Options): object {
  return {
    hypotheses: hypotheses.length > 0 ? hypotheses : undefined,
    concentrations: options.concentrations,
    subsets: options.subset,
    where: options.where,
    settings: settingsInput(options),
    analyses: ANALYSES.filter((name) => options[name]).map(enumValue),
    ordersUpTo: options.orders,
    seed: options.seed,
  };
}

function reportQuery(questionType: string, field: string): string {
  return `query ($dataset: String!, $question: ${questionType}, $format: TableFormat, $hasFiles: Boolean!) {
    dataset(name: $dataset) {
      report: ${field} { summary(format: $format) files @include(if: $hasFiles) { name content } }
    }
  }`;
}

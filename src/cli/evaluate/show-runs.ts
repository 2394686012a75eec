import { writeFile } from "node:fs/promises";
import type { Context } from "../../api/context.ts";
import { mean } from "../../evaluation/hits.ts";
import { deviation, methodsOf } from "../../evaluation/methods.ts";
import type { Estimate } from "../../reports/table.ts";
import { textTable } from "../../reports/text-table.ts";
import { queryDataset } from "../query-data.ts";
import type { OutputOptions } from "./output-options.ts";
import { deliver, fieldsOf, plotField, plotFiles, tablesToPrint, type Texts } from "./outputs.ts";

interface Run {
  readonly id: number;
  readonly createdAt: string;
  readonly testSetDigest: string | null;
  readonly results: readonly {
    label: string;
    method: string;
    at5: { f1: number };
    at10: { map: number };
  }[];
}

const RUNS = `query ($dataset: String!, $first: Int) {
  dataset(name: $dataset) {
    runs(first: $first) {
      id createdAt testSetDigest
      results { label method at5: metrics(k: 5) { f1 } at10: metrics(k: 10) { map } }
    }
  }
}`;

export async function listRuns(context: Context, dataset: string, first?: number): Promise<void> {
  const { runs } = await queryDataset<{ runs: Run[] }>(context, RUNS, { dataset, first });
  const estimate = (values: number[]): Estimate => ({
    value: mean(values),
    deviation: deviation(values),
  });
  const table = textTable({
    caption: `Runs on ${dataset}.`,
    columns: [
      ...["Run", "Finished", "Test set", "Recommender"].map((title) => ({ title })),
      ...["F1@5", "MAP@10"].map((title) => ({ title, digits: 3 })),
    ],
    sectionColumns: 1,
    rows: runs.flatMap(({ id, createdAt, testSetDigest, results }) =>
      methodsOf(results).map(({ label, repeats }) => [
        id,
        createdAt,
        testSetDigest?.replace("sha256:", "").slice(0, 8) ?? null,
        label,
        estimate(repeats.map(({ at5 }) => at5.f1)),
        estimate(repeats.map(({ at10 }) => at10.map)),
      ]),
    ),
    notes: ["Only runs with the same test set can be compared. Give their numbers to test them."],
  });
  process.stdout.write(table);
}

/** The tables of one stored run, or of several on the same test posts. */
export async function compareRuns(
  context: Context,
  dataset: string,
  ids: readonly number[],
  options: OutputOptions,
): Promise<void> {
  const outputs = tablesToPrint(options);
  const [[plotFile]] = await plotFiles([dataset], options);
  const { findings } = await queryDataset<{ findings: Texts & { plot: string } }>(
    context,
    `query ($dataset: String!, $ids: [Int!]!) {
      dataset(name: $dataset) {
        findings: compareRuns(ids: $ids) { ${fieldsOf(outputs)} ${plotFile ? plotField(options) : ""} }
      }
    }`,
    { dataset, ids },
  );
  await deliver(outputs, findings);
  if (plotFile) await writeFile(plotFile, findings.plot);
}

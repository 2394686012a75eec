import { Command } from "commander";
import { wholeNumber } from "../options.ts";
import { withContext } from "../with-context.ts";

interface Run {
  readonly id: number;
  readonly createdAt: string;
  readonly results: readonly { label: string; at5: { f1: number }; at10: { map: number } }[];
}

const RUNS = `query ($dataset: String!, $first: Int!) {
  dataset(name: $dataset) {
    runs(first: $first) { id createdAt results { label at5: metrics(k: 5) { f1 } at10: metrics(k: 10) { map } } }
  }
}`;

export const command: Command = new Command("runs")
  .description("list the stored experiments, the latest first")
  .argument("<dataset>", "the data set's name")
  .option("--first <count>", "how many", wholeNumber(1), 20)
  .action(async (dataset: string, { first }: { first: number }) => {
    const { queryDataset } = await import("../query-data.ts");
    const { textTable } = await import("../../reports/text-table.ts");
    const { runs } = await withContext((context) =>
      queryDataset<{ runs: Run[] }>(context, RUNS, { dataset, first }),
    );
    const table = textTable({
      caption: `Runs on ${dataset}.`,
      columns: [
        ...["Run", "Finished", "Recommender"].map((title) => ({ title })),
        ...["F1@5", "MAP@10"].map((title) => ({ title, digits: 3 })),
      ],
      rows: runs.flatMap(({ id, createdAt, results }) =>
        results.map(({ label, at5, at10 }) => [id, createdAt, label, at5.f1, at10.map]),
      ),
    });
    process.stdout.write(table);
  });

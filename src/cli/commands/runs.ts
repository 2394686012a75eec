import { Command } from "commander";
import { each } from "../evaluate/notation.ts";
import {
  STORED_TABLES,
  withOutputOptions,
  type OutputOptions,
} from "../evaluate/output-options.ts";
import { wholeNumber } from "../options.ts";
import { withContext } from "../with-context.ts";

const listing = new Command("runs")
  .description("list a data set's stored experiments, or show and compare their results")
  .argument("<dataset>", "the data set's name")
  .argument(
    "[runs...]",
    "the numbers of the runs to show, which must have the same test posts",
    each(wholeNumber(1)),
  )
  .option("--first <count>", "how many of the latest to list; 20 by default", wholeNumber(1));

export const command: Command = withOutputOptions(listing, STORED_TABLES).action(
  async (
    dataset: string,
    ids: number[],
    { first, ...options }: OutputOptions & { first?: number },
  ) => {
    if (ids.length > 0 && first !== undefined)
      command.error("error: --first is for the list of runs");
    if (ids.length === 0 && Object.keys(options).length > 0)
      command.error("error: name the runs whose tables you want");
    const loading = import("../evaluate/show-runs.ts");
    await withContext(async (context) => {
      const { listRuns, compareRuns } = await loading;
      await (ids.length === 0
        ? listRuns(context, dataset, first)
        : compareRuns(context, dataset, ids, options));
    });
  },
);

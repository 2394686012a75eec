import { Command, Option } from "commander";
import type { RecommenderChoice } from "../../recommenders/registry.ts";
import type { TableFormat } from "../../reports/render-table.ts";
import { recommenderChoice } from "../evaluate/notation.ts";
import { repeated, wholeNumber } from "../options.ts";
import { withContext } from "../with-context.ts";

export interface RecommendOptions {
  readonly user?: string;
  readonly resource?: string;
  readonly recommender?: RecommenderChoice;
  readonly fill?: boolean;
  readonly explain?: boolean;
  readonly format: Lowercase<TableFormat>;
}

export const command: Command = new Command("recommend")
  .description("recommend tags to a user for a resource")
  .argument("<dataset>", "the data set's name")
  .argument("[recommender]", "such as BLL_C:beta=0.3; THREE_LT_MPR by default", recommenderChoice)
  .option("--user <name>", "who is tagging")
  .option("--resource <key>", "what is being tagged")
  .option("--title <text>", "the resource's title, for algorithms that read content")
  .option("--description <text>", "the resource's description, likewise")
  .option("--at <time>", "such as 2015-05-18T09:30:00Z; the user's later posts are ignored")
  .option("--first <count>", "the most tags to list", wholeNumber(0), 10)
  .option("--exclude <tag>", "leave a tag out; may be repeated", repeated)
  .option("--fill", "fill up a short list with the most popular tags")
  .option("--explain", "show the terms that add up to each score")
  .addOption(
    new Option("--format <name>").choices(["text", "csv", "json", "latex"]).default("text"),
  )
  .action(
    async (
      dataset: string,
      recommender: RecommenderChoice | undefined,
      options: RecommendOptions,
    ) => {
      // The schema loads while PostgreSQL starts.
      const loading = import("../print-recommendations.ts");
      await withContext(async (context) =>
        (await loading).printRecommendations(context, dataset, { ...options, recommender }),
      );
    },
  );

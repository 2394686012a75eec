import { Command, InvalidArgumentError, Option } from "commander";
import type { RecommenderChoice } from "../../recommenders/registry.ts";
import type { TableFormat } from "../../reports/render-table.ts";
import { recommenderChoice } from "../evaluate/notation.ts";
import { repeated, wholeNumber } from "../options.ts";
import { withContext } from "../with-context.ts";

export interface RecommendOptions {
  readonly user?: string;
  readonly resource?: string;
  readonly recommender?: RecommenderChoice;
  readonly title?: string;
  readonly description?: string;
  readonly minProbability?: number;
  readonly fill?: boolean;
  readonly explain?: boolean;
  readonly format: Lowercase<TableFormat>;
}

export const command: Command = new Command("recommend")
  .description("recommend tags to a user for a resource")
  .argument("<dataset>", "the data set's name")
  .argument(
    "[recommender]",
    "an algorithm with any settings, such as BLL_C:beta=0.3; THREE_LT_MPR by default, or LEARNED for a text",
    recommenderChoice,
  )
  .option("--user <name>", "who is tagging")
  .option("--resource <key>", "what is being tagged")
  .option("--title <text>", "the title to be tagged; the resource need not be stored")
  .option("--description <text>", "the description or whole text to be tagged")
  .option(
    "--at <time>",
    "recommend as if at this time, such as 2015-05-18T09:30:00Z; the user's later posts are ignored",
  )
  .option("--first <count>", "the most tags to list", wholeNumber(0), 10)
  .option(
    "--min-probability <share>",
    "leave out tags that are less likely than this, such as 0.5; only for LEARNED",
    probability,
  )
  .option("--exclude <tag>", "leave a tag out; may be repeated", repeated)
  .option("--fill", "fill up a short list with the most popular tags")
  .option("--explain", "show the main reasons for each tag")
  .addOption(
    new Option("--format <name>", "how the list is printed")
      .choices(["text", "csv", "json", "latex"])
      .default("text"),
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

function probability(text: string): number {
  const value = text.trim() === "" ? NaN : Number(text);
  if (value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("It must be a number from 0 to 1.");
}

import { Command, Option } from "commander";
import type { RecommenderChoice } from "../../recommenders/registry.ts";
import { each, gridAxis, measure, recommenderChoice } from "../evaluate/notation.ts";
import { withProtocolOptions } from "../evaluate/protocol-options.ts";
import type { EvaluateOptions } from "../evaluate/run-evaluation.ts";
import { number, repeated, wholeNumber } from "../options.ts";
import { withContext } from "../with-context.ts";

const SET_BY_MANIFEST =
  "preset search searchBy split testShare cutAt minUserPosts core sample sampleSeed".split(" ");

export const command: Command = withProtocolOptions(new Command("evaluate"))
  .description("train recommenders on some posts, score them on the others, and store the run")
  .argument("<dataset>", "the data set's name")
  .argument(
    "[recommenders...]",
    "such as MP_UR or BLL_C:beta=0.3,decay=0.4",
    each(recommenderChoice),
  )
  .optionsGroup("Experiment:")
  .addOption(
    new Option("--preset <name>", "the protocol and algorithms of Kowald (2015)").choices([
      "paper",
    ]),
  )
  .option(
    "--search <setting=values>",
    "choose a setting on a validation split, such as beta=0.3,0.5",
    each(gridAxis),
  )
  .option("--search-by <measure>", "what the search maximises; map@10 by default", measure)
  .option(
    "--module <file>",
    "also score the algorithm that this JavaScript module exports",
    repeated,
  )
  .option("--predictions <file>", "also score lists that were made elsewhere", repeated)
  .addOption(
    new Option(
      "--repeat <run>",
      "run an experiment again, by its number or manifest file",
    ).conflicts(SET_BY_MANIFEST),
  )
  .option("--queue", "run it as a job, in shards on every server and worker")
  .optionsGroup("Output:")
  .option(
    "--table <names>",
    "any of accuracy, curves, comparisons, beyond-accuracy, costs, by-history-length, by-resource, " +
      "by-later-posts, search and posts, with commas",
    (names) => names.split(","),
    ["accuracy"],
  )
  .addOption(
    new Option("--format <name>").choices(["text", "csv", "json", "latex"]).default("text"),
  )
  .option("--measures <list>", "the columns; f1@5,mrr@10,map@10,ndcg@10 by default", (list) =>
    list.split(",").map(measure),
  )
  .option(
    "-k <length>",
    "the length of the list in the plot and in tables without measures",
    wholeNumber(1, 100),
    10,
  )
  .option("--intervals", "add bootstrap confidence intervals")
  .option("--confidence <level>", "the level of intervals and tests", number, 0.95)
  .option("--baseline <label>", "mark differences from this recommender, not from the best")
  .option("--plot <file.svg>", "write the precision–recall plot")
  .option("--out <folder>", "write the tables, the plot and the manifest to a new folder")
  .action(async (dataset: string, recommenders: RecommenderChoice[], options: EvaluateOptions) => {
    const { repeat } = options;
    if (repeat !== undefined && recommenders.length > 0)
      command.error("error: a repeat takes its recommenders from the manifest");
    if (options.searchBy && !options.search) command.error("error: --search-by needs --search");
    // The schema loads while PostgreSQL starts.
    const loading = import("../evaluate/run-evaluation.ts");
    await withContext(async (context) => {
      const { runEvaluation, repeatEvaluation } = await loading;
      await (repeat === undefined
        ? runEvaluation(context, dataset, recommenders, options)
        : repeatEvaluation(context, dataset, repeat, options));
    });
  });

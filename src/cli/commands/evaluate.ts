import { Command, Option } from "commander";
import type { RecommenderChoice } from "../../recommenders/registry.ts";
import { each, gridAxis, measure, recommenderChoice } from "../evaluate/notation.ts";
import { withOutputOptions } from "../evaluate/output-options.ts";
import { presetOption, withProtocolOptions } from "../evaluate/protocol-options.ts";
import type { EvaluateOptions } from "../evaluate/run-evaluation.ts";
import { repeated, wholeNumber } from "../options.ts";
import { withContext } from "../with-context.ts";

const SET_BY_MANIFEST =
  "preset seeds search searchBy ties tieSeed split testShare cutAt minUserPosts core sample sampleSeed".split(
    " ",
  );

const design = withProtocolOptions(new Command("evaluate"))
  .description("train recommenders on some posts, score them on the others, and store the run")
  .argument("<datasets>", "one data set's name, or several with commas")
  .argument(
    "[recommenders...]",
    "algorithms with any settings, such as MP_UR or BLL_C:beta=0.3,decay=0.4",
    each(recommenderChoice),
  )
  .optionsGroup("Experiment:")
  .addOption(presetOption("the protocol and algorithms of Kowald (2015)"))
  .option(
    "--seeds <count>",
    "train each recommender that makes random choices this many times, with the seeds 1, 2, …",
    wholeNumber(1),
  )
  .option(
    "--search <setting=values>",
    "tune a setting inside the training posts, such as beta=0.3,0.5; repeatable",
    each(gridAxis),
  )
  .option("--search-by <measure>", "what the search maximises; map@10 by default", measure)
  .option(
    "--module <file>",
    "also score the algorithm that this JavaScript module exports",
    repeated,
  )
  .option(
    "--predictions <[label=]file>",
    "also score lists that were made elsewhere; the file's name may hold {dataset} and {seed}",
    repeated,
  )
  .addOption(
    new Option(
      "--repeat <run>",
      "run an experiment again, by its number or manifest file",
    ).conflicts(SET_BY_MANIFEST),
  )
  .option("--queue", "run it as a background job, which all servers and workers share");

export const command: Command = withOutputOptions(design)
  .option("--out <folder>", "write the tables, the plots and the manifest to a new folder")
  .action(async (datasets: string, recommenders: RecommenderChoice[], options: EvaluateOptions) => {
    const { repeat } = options;
    if (repeat !== undefined && recommenders.length > 0)
      command.error("error: a repeat takes its recommenders from the manifest");
    if (options.searchBy && !options.search) command.error("error: --search-by needs --search");
    // The schema loads while PostgreSQL starts.
    const loading = import("../evaluate/run-evaluation.ts");
    await withContext(async (context) => {
      const { runExperiment, repeatExperiment } = await loading;
      await (repeat === undefined
        ? runExperiment(context, datasets, recommenders, options)
        : repeatExperiment(context, datasets, repeat, options));
    });
  });

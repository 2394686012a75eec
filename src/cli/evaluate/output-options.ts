import { Option, type Command } from "commander";
import type { MeasureInput } from "../../generated/graphql/index.ts";
import { number, wholeNumber } from "../options.ts";
import { measure } from "./notation.ts";

/** What is left out takes the API's default. */
export interface OutputOptions {
  readonly table?: readonly string[];
  readonly format?: string;
  readonly measures?: readonly MeasureInput[];
  readonly k?: number;
  readonly intervals?: boolean;
  readonly baseline?: string;
  readonly confidence?: number;
  readonly bins?: readonly number[];
  readonly plot?: string;
}

/** A stored run has these tables. The others need its lists of tags, which are not stored. */
export const STORED_TABLES: readonly string[] = [
  "long",
  "curves",
  "comparisons",
  "costs",
  "by-history-length",
  "by-resource",
  "by-later-posts",
  "search",
];
const ALL_TABLES = [
  ...STORED_TABLES,
  "beyond-accuracy",
  "calibration",
  "precision-coverage",
  "posts",
];

export function withOutputOptions(
  command: Command,
  tables: readonly string[] = ALL_TABLES,
): Command {
  return command
    .optionsGroup("Output:")
    .option(
      "--table <names>",
      `the tables to print, with commas: accuracy (the default), ${tables.join(", ")}`,
      (names) => names.split(","),
    )
    .addOption(
      new Option("--format <name>", "how the tables are printed; text by default").choices([
        "text",
        "csv",
        "json",
        "latex",
      ]),
    )
    .option(
      "--measures <list>",
      "the metrics to show, each at a length of list; f1@5,mrr@10,map@10,ndcg@10 by default",
      (list) => list.split(",").map(measure),
    )
    .option(
      "-k <length>",
      "the length of the list in the plot and in tables without measures; 10 by default",
      wholeNumber(1, 100),
    )
    .option("--intervals", "add bootstrap confidence intervals")
    .option(
      "--confidence <level>",
      "the confidence level of intervals and tests; 0.95 by default",
      number,
    )
    .option("--baseline <label>", "mark differences from this recommender, not from the best")
    .option("--bins <counts>", "where the groups of a by-… table start, such as 1,10,100", (list) =>
      list.split(",").map(wholeNumber(0)),
    )
    .option("--plot <file.svg>", "write the precision–recall plot");
}

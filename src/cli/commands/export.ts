import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { each, recommenderChoice } from "../evaluate/notation.ts";
import {
  presetOption,
  protocolInput,
  withProtocolOptions,
  type ProtocolOptions,
} from "../evaluate/protocol-options.ts";
import { enumValue, jsonObject, repeated, wholeNumber } from "../options.ts";
import type { Argument, Content, FileFlags } from "../run-export.ts";
import { SETTING_NAMES, settingsInput, withTrailSettings } from "../transition-options.ts";
import { withContext } from "../with-context.ts";

type Flags = FileFlags &
  ProtocolOptions & { readonly preset?: string } & Readonly<Record<string, unknown>>;

export const command: Command = new Command("export").description(
  "write posts, requests, trails, splits or results as CSV, JSON Lines, Parquet or TagRec's format",
);

/** Adds `folkscope export NAME <dataset> [file]`. `contentOf` says what its options ask of the API. */
function subcommand(
  name: string,
  description: string,
  contentOf: (flags: Flags) => Content,
): Command {
  const formats = ["csv", "json-lines", "parquet", "tagrec"];
  return command
    .command(name)
    .description(description)
    .argument("<dataset>", "the data set's name")
    .argument(
      "[file]",
      "the file to write, whose ending sets the format, as in posts.csv.gz; standard output by default",
    )
    .addOption(
      new Option("--format <name>", "the format, if the file's ending does not give it").choices(
        formats,
      ),
    )
    .option("--gzip", "compress it")
    .option(
      "--pseudonym-key-file <file>",
      "replace users' names by pseudonyms, made with the secret in this file (16 characters or more)",
    )
    .option("--whole-seconds", "round times down to seconds")
    .action(async (dataset: string, file: string | undefined, flags: Flags) => {
      // The schema loads while PostgreSQL starts.
      const exporting = import("../run-export.ts");
      await withContext(async (context) =>
        (await exporting).runExport(context, dataset, contentOf(flags), file, flags),
      );
    });
}

for (const [field, type, description] of [
  ["assignments", "PostFilter", "a row for each tag of each post, with its own time"],
  ["posts", "PostFilter", "a row for each post"],
  ["requests", "RequestFilter", "a row for each request"],
  ["users", "UserFilter", "a row for each user, with their attributes"],
]) {
  subcommand(field, description, ({ filter }) => ({
    field,
    arguments: { filter: [type, filter], prepare: ["Boolean", false] },
  })).option(
    "--filter <json>",
    `keep only the rows that match this filter (the API's ${type}), or the one in @FILE`,
    jsonOrFile,
  );
}

/** `--settings` takes the same settings as JSON. */
function withSettings(subject: Command): Command {
  const json = new Option(
    "--settings <json>",
    "the API's TrailSettings, in place of the five options above",
  );
  return withTrailSettings(subject).addOption(
    json.argParser(jsonObject).conflicts([...SETTING_NAMES]),
  );
}

function settingsArgument(flags: Flags): Argument {
  return ["TrailSettings", flags.settings ?? settingsInput(flags)];
}

for (const [name, field, description] of [
  ["transitions", "transitions", "a row for each transition"],
  [
    "transition-counts",
    "transitionCounts",
    "a row for each pair of pages that visitors moved between",
  ],
]) {
  withSettings(
    subcommand(name, description, (flags) => ({
      field,
      arguments: {
        subset: ["TrailSubset", flags.subset],
        where: ["TransitionFilter", flags.where ?? flags.filter],
        settings: settingsArgument(flags),
      },
    }))
      .option(
        "--subset <name>",
        "one subset of the transitions, such as inside or long-term",
        enumValue,
      )
      .option(
        "--where <json>",
        "keep only the transitions that match this filter (the API's TransitionFilter), or the one in @FILE",
        jsonOrFile,
      )
      .addOption(
        new Option("--filter <json>", "the same as --where")
          .argParser(jsonOrFile)
          .conflicts("where"),
      ),
  );
}

function pageArguments(flags: Flags): Record<string, Argument> {
  return {
    paths: ["[String!]", flags.page],
    types: ["[PageType!]", flags.type],
    settings: settingsArgument(flags),
  };
}

for (const ofPages of [
  subcommand("tag-clouds", "a row for each tag in each page's cloud", (flags) => ({
    field: "tagClouds",
    arguments: pageArguments(flags),
  })),
  subcommand("similarities", "a row for each page and each of the pages most like it", (flags) => ({
    field: "similarities",
    arguments: { ...pageArguments(flags), neighbours: ["Int", flags.neighbours] },
  })).option(
    "--neighbours <count>",
    "how many similar pages to list for each; 10 by default",
    wholeNumber(1),
  ),
]) {
  ofPages
    .option("--page <path>", "only this page; repeatable", repeated)
    .option(
      "--type <type>",
      "only pages of this type, such as user-tag; repeatable",
      each(enumValue),
    );
  withSettings(ofPages);
}

for (const side of ["training", "test"]) {
  withProtocolOptions(
    subcommand(side, `the ${side} posts of a split`, (flags) => ({
      field: "split",
      arguments: {
        side: ["SplitSide!", enumValue(side)],
        protocol: ["ProtocolInput", protocolInput(flags)],
        preset: ["EvaluationPreset", flags.preset && enumValue(flags.preset)],
        validation: ["Boolean", flags.validation],
        byTag: ["Boolean", flags.byTag],
      },
    }))
      .option("--by-tag", "a row for each tag, with its own time")
      .option(
        "--validation",
        "split the training posts once more, as `evaluate --search` does to tune settings",
      )
      .addOption(presetOption("the protocol of Kowald (2015)")),
  );
}

withProtocolOptions(
  subcommand(
    "results",
    "recommenders' mean metrics, or their lists for each test post",
    (flags) => ({
      field: "evaluate",
      arguments: {
        recommenders: ["[RecommenderInput!]!", flags.recommender],
        protocol: ["ProtocolInput", protocolInput(flags)],
      },
      exportArguments: { k: ["Int", flags.k], rows: ["ResultRows", flags.byPost && "TEST_POSTS"] },
    }),
  )
    .requiredOption(
      "--recommender <name>",
      "an algorithm with any settings, such as BLL_C:beta=0.3; repeatable",
      each(recommenderChoice),
    )
    .option("-k <length>", "the length of the lists; 10 by default", wholeNumber(1))
    .option("--by-post", "a row for each recommender and test post"),
);

/** A filter with 100,000 ids is too long for a command line. */
function jsonOrFile(text: string): Record<string, unknown> {
  return jsonObject(
    text.startsWith("@") ? new TextDecoder().decode(readFileSync(text.slice(1))) : text,
  );
}

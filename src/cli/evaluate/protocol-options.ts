import { Option, type Command } from "commander";
import { refuseUnless } from "../../basics/refuse.ts";
import type {
  ProtocolInput,
  SplitName,
  TieRule,
  UserSampleInput,
} from "../../generated/graphql/index.ts";
import { enumValue, number, wholeNumber } from "../options.ts";

export interface ProtocolOptions {
  readonly split?: string;
  readonly testShare?: number;
  readonly cutAt?: string;
  readonly minUserPosts?: number;
  readonly core?: number;
  readonly sample?: number;
  readonly sampleSeed?: number;
  readonly ties?: string;
  readonly tieSeed?: number;
}

export function withProtocolOptions(command: Command): Command {
  const splits = ["leave-last-out", "time-cut", "per-user-share"];
  return command
    .optionsGroup("Which posts are tested:")
    .addOption(
      new Option(
        "--split <name>",
        "how to split the posts; by default, each user's latest post is tested",
      ).choices(splits),
    )
    .option(
      "--test-share <share>",
      "the share of posts that time-cut and per-user-share test; 0.2 by default",
      number,
    )
    .option("--cut-at <time>", "test the posts from this time on, such as 2010-01-01")
    .addOption(
      new Option(
        "--ties <rule>",
        "how to order a user's posts that have the same time; seeded by default",
      ).choices(["seeded", "import-order"]),
    )
    .option("--tie-seed <seed>", "another seed orders tied posts differently", wholeNumber(0))
    .option(
      "--min-user-posts <count>",
      "score only users with at least this many posts",
      wholeNumber(1),
    )
    .option("--core <p>", "keep only users, tags and resources in p posts or more", wholeNumber(1))
    .option("--sample <share>", "keep only this share of the users, such as 0.1", number)
    .option("--sample-seed <seed>", "another seed samples other users", wholeNumber(0));
}

export function presetOption(description: string): Option {
  return new Option("--preset <name>", description).choices(["paper"]);
}

export function protocolInput(
  options: ProtocolOptions,
): Omit<ProtocolInput, "cutAt"> & { cutAt?: string } {
  const { split, testShare, cutAt, minUserPosts, core, sample, sampleSeed, ties, tieSeed } =
    options;
  refuseUnless(sampleSeed === undefined || sample !== undefined, "--sample-seed needs --sample.");
  return {
    split: split === undefined ? undefined : (enumValue(split) as SplitName),
    testShare,
    cutAt,
    minUserPosts,
    core,
    ties: ties === undefined ? undefined : (enumValue(ties) as TieRule),
    tieSeed,
    sample:
      sample === undefined ? undefined : ({ share: sample, seed: sampleSeed } as UserSampleInput),
  };
}

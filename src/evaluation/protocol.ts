import { refuseUnless, requireCount, requireOneOf } from "../basics/refuse.ts";
import type { UserSample } from "../folksonomy/sample-users.ts";

const SPLIT_NAMES = ["LEAVE_LAST_OUT", "TIME_CUT", "PER_USER_SHARE"] as const;
export type SplitName = (typeof SPLIT_NAMES)[number];

const TIE_RULES = ["SEEDED", "IMPORT_ORDER"] as const;
export type TieRule = (typeof TIE_RULES)[number];

/** How a data set becomes training and test posts, with every default written out. */
export interface Protocol {
  readonly sample: UserSample | null;
  /** The p of a p-core; 1 keeps everything. */
  readonly core: number;
  readonly split: SplitName;
  /** The latest share of all posts for a time cut, or of each user's posts. */
  readonly testShare: number | null;
  /** A time cut at this time, in seconds since 1970, in place of a share. */
  readonly cutAt: number | null;
  /** Only test posts of users with this many posts are scored, counting the test post. */
  readonly minUserPosts: number;
  /** What orders a user's posts of equal time: a seeded hash of their names, or the file's rows. */
  readonly ties: TieRule;
  readonly tieSeed: number | null;
}

export type GivenProtocol = { readonly [Name in keyof Protocol]?: Protocol[Name] | null };

const DEFAULT_TEST_SHARE = 0.2;

/** Checks what is given and fills in the rest. */
export function protocolOf(given: GivenProtocol = {}): Protocol {
  const cutAt = given.cutAt ?? null;
  const split = given.split ?? (cutAt === null ? "LEAVE_LAST_OUT" : "TIME_CUT");
  const takesShare = split !== "LEAVE_LAST_OUT" && cutAt === null;
  const testShare = given.testShare ?? (takesShare ? DEFAULT_TEST_SHARE : null);
  const sample = given.sample ? { share: given.sample.share, seed: given.sample.seed } : null;
  // Users who are new after a time cut are part of what it measures.
  const minUserPosts = given.minUserPosts ?? (split === "TIME_CUT" ? 1 : 2);
  const core = given.core ?? 1;
  const ties = given.ties ?? "SEEDED";
  const tieSeed = given.tieSeed ?? (ties === "SEEDED" ? 1 : null);

  requireOneOf("split", split, SPLIT_NAMES);
  refuseUnless(Number.isFinite(cutAt ?? 0), `cutAt must be seconds since 1970, but is ${cutAt}.`);
  refuseUnless(
    cutAt === null || split === "TIME_CUT",
    `cutAt belongs to TIME_CUT, not to ${split}.`,
  );
  refuseUnless(
    testShare === null || takesShare,
    cutAt === null
      ? "testShare needs the split TIME_CUT or PER_USER_SHARE."
      : "Give a time cut either cutAt or testShare, not both.",
  );
  refuseUnless(
    testShare === null || (testShare > 0 && testShare < 1),
    `testShare must lie between 0 and 1, such as 0.2 for 20 %, but is ${testShare}.`,
  );
  refuseUnless(
    sample === null || (sample.share > 0 && sample.share <= 1),
    `A sample's share must be above 0 and at most 1, such as 0.1 for 10 %, but is ${sample?.share}.`,
  );
  requireOneOf("rule for ties", ties, TIE_RULES);
  refuseUnless(
    tieSeed === null || ties === "SEEDED",
    `tieSeed belongs to SEEDED ties, not to ${ties}.`,
  );
  refuseUnless(
    Number.isInteger(tieSeed ?? 0),
    `tieSeed must be a whole number, but is ${tieSeed}.`,
  );
  requireCount("minUserPosts", minUserPosts);
  requireCount("core", core);
  return { sample, core, split, testShare, cutAt, minUserPosts, ties, tieSeed };
}

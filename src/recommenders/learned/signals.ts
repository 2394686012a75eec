import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Scorer, TagRequest } from "../algorithm.ts";
import { baseLevels } from "../cognitive/base-level.ts";
import { TextScores } from "../content/text-scores.ts";
import { resourceShares, userShares } from "../counting/most-popular.ts";
import { historyOf } from "../history.ts";
import { decay } from "../settings.ts";
import { TagScores } from "../tag-scores.ts";
import { addTagRow } from "../top-tag-rows.ts";
import { topTags } from "../top-tags.ts";
import { TagProfile } from "./tag-profile.ts";
import type { TagStatistics } from "./tag-statistics.ts";

/** How many of a user's posts MP_U and BLL read, and how many the other features do. */
const REMEMBERED_POSTS = 2000;
const LATEST_POSTS = 300;
/** How many of the best tags spread their activation to related ones. */
const CUES = 15;

const NAMES = [
  // MP_U, BLL and MP_R.
  "frequency",
  "baseLevel",
  "imitation",
  // How many of the user's latest posts have each tag.
  "latestUses",
  // Tags that come with those of the resource, or with those that the user has in mind.
  "besideResourceTags",
  "afterResourceTags",
  "besideUserTags",
  "afterUserTags",
  // Filled later, by `peersOf` and `featureInputReader`.
  "peersOtherTags",
  "similarPosts",
  "taste",
  // Working space. Clear it before use.
  "scratch",
] as const;

type ScoresByName = Readonly<Record<(typeof NAMES)[number], TagScores>>;

/** What simple recommenders make of a request. The next request overwrites it. */
export interface Signals extends ScoresByName {
  readonly historySize: number;
  /** The end of the user's history, newest first. */
  readonly latestPosts: Int32Array;
  /** The tags of those posts, the newer ones weighing more. */
  readonly userProfile: TagProfile;
  /** What the resource is about: its tags, those related to them, and those that its text suggests. */
  readonly theme: TagProfile;
  readonly text: TextScores;
}

/** Beside the named scores, the profiles, the text and the users' histories take about ten more. */
export function signalsBytes({ tags, posts }: FolksonomyCounts): number {
  return (NAMES.length + 10) * TagScores.bytesFor(tags) + TagScores.bytesFor(posts);
}

export function signalReader(
  folksonomy: Folksonomy,
  statistics: TagStatistics,
): (request: TagRequest) => Signals {
  const scores = Object.fromEntries(
    NAMES.map((name) => [name, new TagScores(folksonomy.tags.size)]),
  ) as ScoresByName;
  const { scratch } = scores;
  const [userProfile, theme] = [new TagProfile(folksonomy), new TagProfile(folksonomy)];
  const text = new TextScores(folksonomy, statistics.text);
  const recommenders: [Scorer, TagScores][] = [
    [userShares(folksonomy, REMEMBERED_POSTS), scores.frequency],
    [baseLevels(folksonomy, decay.default, REMEMBERED_POSTS), scores.baseLevel],
    [resourceShares(folksonomy), scores.imitation],
  ];
  const cues = new Int32Array(CUES);
  const spread = (from: TagScores, beside: TagScores, after: TagScores): void => {
    for (const cue of cues.subarray(0, topTags(folksonomy, from, cues))) {
      addTagRow(beside, statistics.inSamePost, cue, from.values[cue]);
      addTagRow(after, statistics.fromOtherUsers, cue, from.values[cue]);
    }
  };

  return (request) => {
    for (const name of NAMES) scores[name].clear();
    for (const [scorer, target] of recommenders) scorer.score(request, target, Infinity);
    spread(scores.imitation, scores.besideResourceTags, scores.afterResourceTags);
    spread(scores.baseLevel, scores.besideUserTags, scores.afterUserTags);
    text.read(request);

    scratch.addAll(scores.imitation, 0.5);
    scratch.addAll(scores.besideResourceTags, 0.5);
    scratch.addAll(scores.afterResourceTags, 1);
    scratch.addAll(text.combined, 0.15);
    theme.setTo(scratch);

    const history = historyOf(folksonomy, request);
    const latestPosts = history.slice(-LATEST_POSTS).reverse();
    scratch.clear();
    latestPosts.forEach((post, index) => {
      scores.latestUses.addToRow(folksonomy.posts.tags, post, 1);
      scratch.addToRow(folksonomy.posts.tags, post, 1 / Math.sqrt(index + 3));
    });
    userProfile.setTo(scratch);
    return {
      ...scores,
      historySize: history.length,
      latestPosts,
      userProfile,
      theme,
      text,
    };
  };
}

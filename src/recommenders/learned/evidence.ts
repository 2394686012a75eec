import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagRequest } from "../algorithm.ts";
import { baseLevels } from "../cognitive/base-level.ts";
import { addNamedTags, addTagsOfWords, FIELDS, readField } from "../content/content-scores.ts";
import { resourceShares, tagsByPopularity, userShares } from "../counting/most-popular.ts";
import { historyOf } from "../history.ts";
import { TagScores } from "../tag-scores.ts";
import { addTagRow, type TagRows } from "../top-tag-rows.ts";
import { topTags } from "../top-tags.ts";
import { Candidates } from "./candidates.ts";
import { peerOf, type Peer } from "./peers.ts";
import { precedentOf, type Agreement, type Precedent } from "./precedents.ts";
import { cosineOfPost, toUnit } from "./similarity.ts";
import type { TagStatistics } from "./tag-statistics.ts";
import { Votes } from "./votes.ts";

export const W = { own: 300, precedents: 150, peers: 40, cues: 15 };

const SIGNALS = [
  "frequency", "baseLevel", "imitation", "cloud", "profile", "similarOwn", "taste", "scratch", "theme", "mood",
  "withResourceTags", "afterResourceTags", "withRecentTags", "afterRecentTags",
  "titleNames", "titleWords", "descriptionNames", "descriptionWords",
] as const;
export type Signals = Record<(typeof SIGNALS)[number], TagScores>;

export interface Evidence {
  readonly folksonomy: Folksonomy;
  readonly statistics: TagStatistics;
  readonly request: TagRequest;
  readonly signals: Signals;
  readonly candidates: Candidates;
  readonly historySize: number;
  readonly resourcePosts: number;
  /** The user's latest posts, newest first. */
  readonly own: Int32Array;
  readonly ownAges: Float64Array;
  readonly ownMatches: Float64Array;
  readonly ownVotes: Votes;
  readonly precedents: readonly Precedent[];
  readonly precedentVotes: Votes;
  readonly peers: readonly Peer[];
  readonly agreements: readonly Agreement[];
  readonly peerVotes: Votes;
}

export function evidenceGatherer(folksonomy: Folksonomy, statistics: TagStatistics): (request: TagRequest) => Evidence {
  const signals = Object.fromEntries(SIGNALS.map((name) => [name, new TagScores(folksonomy.tags.size)])) as Signals;
  const candidates = new Candidates(folksonomy);
  const { tags, time, user: users } = folksonomy.posts;
  const [mpU, bll, mpR] = [userShares(folksonomy), baseLevels(folksonomy, 0.5), resourceShares(folksonomy)];
  const cues = new Int32Array(W.cues);
  const spread = (from: TagScores, rows: TagRows, to: TagScores): void => {
    for (const cue of cues.subarray(0, topTags(folksonomy, from, cues))) addTagRow(to, rows, cue, from.values[cue]);
  };
  return (request) => {
    for (const name of SIGNALS) signals[name].clear();
    const { cloud, profile, scratch } = signals;
    mpU.score(request, signals.frequency, Infinity);
    bll.score(request, signals.baseLevel, Infinity);
    mpR.score(request, signals.imitation, Infinity);
    cloud.addAll(signals.imitation, 1);
    toUnit(folksonomy, cloud);
    spread(signals.imitation, statistics.inSamePost, signals.withResourceTags);
    spread(signals.imitation, statistics.byNextUser, signals.afterResourceTags);
    signals.theme.addAll(signals.imitation, 0.5);
    signals.theme.addAll(signals.withResourceTags, 0.5);
    signals.theme.addAll(signals.afterResourceTags, 1);
    toUnit(folksonomy, signals.theme);
    const history = historyOf(folksonomy, request);
    const own = history.slice(-W.own).reverse();
    for (let index = 0; index < own.length; index++) profile.addToRow(tags, own[index], 1 / Math.sqrt(index + 3));
    toUnit(folksonomy, profile);

    const onResource = folksonomy.postsOfResource(request.resource);
    const gap = (post: number): number => Math.abs(time[post] - request.time);
    const peerPosts = [...onResource]
      .filter((post) => users[post] !== request.user)
      .sort((left, right) => gap(left) - gap(right))
      .slice(0, W.peers);
    const peers = peerPosts.map((post) => peerOf(folksonomy, post, profile, scratch));
    const agreements = new Map(peerPosts.map((post) => [users[post], { resources: 0, overlap: 0 }]));
    const precedentPosts = own.subarray(0, W.precedents);
    const precedents = Array.from(precedentPosts, (post) => precedentOf(folksonomy, post, signals.theme, agreements, scratch));
    const ownMatches = new Float64Array(own.length);
    const ownAges = new Float64Array(own.length);
    own.forEach((post, index) => {
      ownAges[index] = request.time - time[post];
      ownMatches[index] = cosineOfPost(folksonomy, post, signals.theme);
      const similarity = ownMatches[index] ** 2 + (precedents[index]?.resourceSimilarity ?? 0) ** 2;
      signals.similarOwn.addToRow(tags, post, similarity ** 2 + 0.01 / (index + 1));
    });
    precedents.slice(0, 30).forEach(({ offered, shares }, index) => {
      offered.forEach((tag, entry) => signals.taste.add(tag, shares[entry] / (index + 2)));
    });
    signals.taste.share();
    spread(signals.baseLevel, statistics.inSamePost, signals.withRecentTags);
    spread(signals.baseLevel, statistics.byNextUser, signals.afterRecentTags);
    for (const field of FIELDS) {
      const text = readField(folksonomy, statistics.content, request, field);
      addNamedTags(signals[`${field}Names`], statistics.content, field, text);
      addTagsOfWords(signals[`${field}Words`], statistics.content, field, text);
    }

    candidates.clear();
    candidates.addBest(signals.baseLevel, 20);
    candidates.addBest(signals.frequency, 10);
    candidates.addBest(signals.similarOwn, 15);
    scratch.clear();
    for (let i = 0; i < signals.frequency.size; i++) { const t = signals.frequency.tags[i]; if (signals.theme.has(t)) scratch.add(t, signals.theme.values[t] * Math.sqrt(signals.frequency.values[t] / Math.sqrt(folksonomy.tagCounts[t]))); }
    candidates.addBest(scratch, 15);
    scratch.clear();
    const agreed = [...agreements.values()];
    peers.forEach(({ post, familiarity }, index) => scratch.addToRow(tags, post, 0.2 + familiarity + agreed[index].overlap / (agreed[index].resources + 1)));
    for (let index = 0; index < scratch.size; index++) if (signals.frequency.has(scratch.tags[index])) scratch.values[scratch.tags[index]] *= 4;
    candidates.addBest(scratch, 25);
    candidates.addBest(signals.afterResourceTags, 10);
    candidates.addBest(signals.withResourceTags, 6);
    candidates.addBest(signals.titleNames, 10);
    candidates.addBest(signals.descriptionNames, 10);
    candidates.addBest(signals.titleWords, 8);
    candidates.addBest(signals.descriptionWords, 5);
    if (candidates.tags.length < 40) {
      candidates.addBest(signals.taste, 8);
      candidates.addBest(signals.withRecentTags, 6);
    }
    if (candidates.tags.length < 25) candidates.add(tagsByPopularity(folksonomy, 12));

    return {
      folksonomy, statistics, request, signals, candidates,
      historySize: history.length,
      resourcePosts: onResource.length,
      own, ownAges, ownMatches,
      ownVotes: new Votes(candidates, tags, own),
      precedents,
      precedentVotes: new Votes(candidates, tags, precedentPosts),
      peers,
      agreements: agreed,
      peerVotes: new Votes(candidates, tags, peerPosts),
    };
  };
}

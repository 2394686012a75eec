import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagRequest } from "../algorithm.ts";
import { trainedFactorScorer } from "../factors/factor-scorer.ts";
import { Candidates, type Column } from "./candidates.ts";
import { chooseCandidates } from "./choose-candidates.ts";
import { contextScorer } from "./context-network.ts";
import { userUptakeOf, type UserUptake } from "./user-uptake.ts";
import { peersOf, type Peer } from "./peers.ts";
import { pastResourcesOf, type PastResource } from "./past-resources.ts";
import { signalReader, type Signals } from "./signals.ts";
import type { TagStatistics } from "./tag-statistics.ts";
import { Votes } from "./votes.ts";

const POSTS_THAT_SHOW_TASTE = 30;

/** One of the user's latest posts. */
export interface OwnPost {
  readonly post: number;
  /** 0 for the latest. */
  readonly postsAgo: number;
  readonly age: number;
  /** The cosine between its tags and the theme of the requested resource. */
  readonly match: number;
  /** The cosine between its resource's text and the request's. */
  readonly textSimilarity: number;
}

/** All that features are computed from. The next request overwrites it. */
export interface FeatureInputs {
  readonly folksonomy: Folksonomy;
  readonly statistics: TagStatistics;
  readonly request: TagRequest;
  readonly signals: Signals;
  readonly candidates: Candidates;
  readonly own: Votes<OwnPost>;
  readonly pastResources: Votes<PastResource>;
  readonly peers: Votes<Peer>;
  readonly uptake: UserUptake;
  /** By candidate: its scores in the context network and in PITF, or 0 where it has none. */
  readonly contextScores: Column;
  readonly pitfScores: Column;
}

export function featureInputReader(
  folksonomy: Folksonomy,
  statistics: TagStatistics,
): (request: TagRequest) => FeatureInputs {
  const { tags, time, resource: resources } = folksonomy.posts;
  const readSignals = signalReader(folksonomy, statistics);
  const candidates = new Candidates(folksonomy);
  const scoreInContext = contextScorer(folksonomy, statistics.contextNetwork);
  const scoreByPitf = statistics.pitf && trainedFactorScorer(statistics.pitf);

  return (request) => {
    const signals = readSignals(request);
    const peers = peersOf(folksonomy, request, signals);
    const pastResources = pastResourcesOf(folksonomy, peers, signals);
    const own = [...signals.latestPosts].map((post, postsAgo) => ({
      post,
      postsAgo,
      age: request.time - time[post],
      match: signals.theme.cosineOfRow(tags, post),
      textSimilarity: signals.text.search.cosineOf(resources[post]),
    }));

    for (const { post, postsAgo, match, textSimilarity } of own) {
      const ofResource =
        postsAgo < pastResources.length ? pastResources[postsAgo].resourceSimilarity : 0;
      const similarity = match ** 2 + ofResource ** 2 + textSimilarity ** 2;
      signals.similarPosts.addToRow(tags, post, similarity * similarity + 0.01 / (postsAgo + 1));
    }
    pastResources.slice(0, POSTS_THAT_SHOW_TASTE).forEach(({ othersTags, shares }, postsAgo) => {
      othersTags.forEach((tag, index) => signals.taste.add(tag, shares[index] / (postsAgo + 2)));
    });
    signals.taste.share();

    chooseCandidates(candidates, folksonomy, signals, peers, statistics);
    return {
      folksonomy,
      statistics,
      request,
      signals,
      candidates,
      own: new Votes(candidates, tags, own),
      pastResources: new Votes(candidates, tags, pastResources),
      peers: new Votes(candidates, tags, peers),
      uptake: userUptakeOf(folksonomy, candidates, pastResources),
      contextScores: candidates.map(scoreInContext(request, peers)),
      pitfScores: scoreByPitf ? candidates.map(scoreByPitf(request)) : candidates.column(0),
    };
  };
}

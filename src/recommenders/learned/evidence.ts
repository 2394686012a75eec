import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagRequest } from "../algorithm.ts";
import { Candidates } from "./candidates.ts";
import { chooseCandidates } from "./choose-candidates.ts";
import { latentScorer, type LatentScores } from "./latent/latent-scores.ts";
import { offersOf, type Offers } from "./offers.ts";
import { peersOf, type Peer } from "./peers.ts";
import { precedentsOf, type Precedent } from "./precedents.ts";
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
}

/** All that features are computed from. The next request overwrites it. */
export interface Evidence {
  readonly folksonomy: Folksonomy;
  readonly statistics: TagStatistics;
  readonly request: TagRequest;
  readonly signals: Signals;
  readonly candidates: Candidates;
  readonly own: Votes<OwnPost>;
  readonly precedents: Votes<Precedent>;
  readonly peers: Votes<Peer>;
  readonly offers: Offers;
  readonly latent: LatentScores;
}

export function evidenceGatherer(
  folksonomy: Folksonomy,
  statistics: TagStatistics,
): (request: TagRequest) => Evidence {
  const { tags, time } = folksonomy.posts;
  const readSignals = signalReader(folksonomy, statistics);
  const candidates = new Candidates(folksonomy);
  const scoreLatent = latentScorer(folksonomy, statistics.latent, candidates);

  return (request) => {
    const signals = readSignals(request);
    const peers = peersOf(folksonomy, request, signals);
    const precedents = precedentsOf(folksonomy, peers, signals);
    const own = [...signals.latestPosts].map((post, postsAgo) => ({
      post,
      postsAgo,
      age: request.time - time[post],
      match: signals.theme.cosineOfRow(tags, post),
    }));

    for (const { post, postsAgo, match } of own) {
      const ofResource = postsAgo < precedents.length ? precedents[postsAgo].resourceSimilarity : 0;
      const similarity = match * match + ofResource * ofResource;
      signals.similarPosts.addToRow(tags, post, similarity * similarity + 0.01 / (postsAgo + 1));
    }
    precedents.slice(0, POSTS_THAT_SHOW_TASTE).forEach(({ offered, shares }, postsAgo) => {
      offered.forEach((tag, index) => signals.taste.add(tag, shares[index] / (postsAgo + 2)));
    });
    signals.taste.share();

    chooseCandidates(candidates, folksonomy, signals, peers, statistics.trending);
    return {
      folksonomy,
      statistics,
      request,
      signals,
      candidates,
      own: new Votes(candidates, tags, own),
      precedents: new Votes(candidates, tags, precedents),
      peers: new Votes(candidates, tags, peers),
      offers: offersOf(folksonomy, candidates, precedents),
      latent: scoreLatent(request, peers),
    };
  };
}

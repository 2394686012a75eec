import { indexesWhere } from "../../basics/indexes-where.ts";
import { inOrderOfAppearance } from "../../basics/order-of-appearance.ts";
import type { Random } from "../../basics/random.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagRequest } from "../algorithm.ts";
import { Contrast } from "../factors/contrast.ts";
import { historyOf } from "../history.ts";
import { frequentTags } from "../network/frequent-tags.ts";
import { NetworkTrainer, networkTrainerBytes } from "../network/network-trainer.ts";
import { HiddenLayer, type InputSum, type Network } from "../network/network.ts";

const SETTINGS = { dimensions: 64, learningRate: 0.12, regularization: 0.05, dropout: 0.2 };
const EPOCHS = 8;
/** Rarer tags are left to the other features. */
const MAX_TAGS = 16_384;

const LAST_POSTS = 3;
const SAMPLED_POSTS = 8;
/** The weights of the user's last post and of all the resource's posts, beside 1 for the user. */
const [LAST_POST_WEIGHT, RESOURCE_WEIGHT] = [0.7, 3];

/**
 * A network from a request's context to its tags. Its inputs are each tag as one that others gave
 * the resource, each tag as one of the user's last posts, and each user, in that order.
 */
export interface ContextNetwork extends Network, RowsById {}

/** By id: its row, or −1. The order of the rows does not depend on the ids. */
interface RowsById {
  readonly rowOfUser: Int32Array;
  readonly rowOfTag: Int32Array;
  readonly tagRowCount: number;
}

interface Context {
  readonly user: number;
  /** Oldest first. */
  readonly history: Int32Array;
  /** A sample of the `otherCount` posts of others on the resource. */
  readonly others: readonly number[];
  readonly otherCount: number;
}

/** Predicts each post's tags from its user's earlier posts and from the others on its resource. */
export function learnContextNetwork(
  folksonomy: Folksonomy,
  random: Random,
  maxSteps: number,
): ContextNetwork {
  const { posts, postCount } = folksonomy;
  const users = inOrderOfAppearance(posts.user, folksonomy.users.size);
  const { rowOfTag, tagOfRow } = frequentTags(posts.tags.values, folksonomy.tags.size, MAX_TAGS);
  const tagRowCount = tagOfRow.length;
  const rows = { rowOfUser: users.numberOf, rowOfTag, tagRowCount };
  const trainer = new NetworkTrainer(
    2 * tagRowCount + users.counts.length,
    tagRowCount,
    SETTINGS,
    random,
  );
  const contrast = new Contrast(posts.tags, rowOfTag, trainer.tagRows);
  const earlierPosts = new Int32Array(postCount);
  for (let user = 0; user < folksonomy.users.size; user++) {
    folksonomy.postsOfUser(user).forEach((post, index) => (earlierPosts[post] = index));
  }
  // A user's first post on a resource that nobody else tagged has no context to learn from.
  const order = indexesWhere(
    postCount,
    (post) => earlierPosts[post] > 0 || folksonomy.postsOfResource(posts.resource[post]).length > 1,
  );
  const steps = Math.min(maxSteps, EPOCHS * order.length);
  for (let step = 0; step < steps; step++) {
    if (step % order.length === 0) random.shuffle(order);
    const post = order[step % order.length];
    const byUser = folksonomy.postsOfUser(posts.user[post]);
    const onResource = folksonomy.postsOfResource(posts.resource[post]);
    addContext(trainer, folksonomy, rows, {
      user: posts.user[post],
      history: byUser.subarray(0, earlierPosts[post]),
      others: sampleOthers(onResource, post, random),
      otherCount: onResource.length - 1,
    });
    contrast.draw(post, byUser, onResource, random);
    const { given, count } = contrast;
    for (let index = 0; index < count; index++) {
      trainer.tagWeights[index] = index < given ? 1 / Math.sqrt(given) : 1;
    }
    trainer.step(given, count, step / steps);
  }
  return { ...trainer.toNetwork(), ...rows };
}

/** Beside the vectors, the renumbered posts. */
export function contextNetworkBytes({ users, tags, posts, assignments }: FolksonomyCounts): number {
  const rows = Math.min(tags, MAX_TAGS);
  const vectors = networkTrainerBytes(2 * rows + users, rows, SETTINGS.dimensions);
  return vectors + 12 * posts + 4 * assignments;
}

/** For each request, a function that scores tags until the next. A tag without a row scores 0. */
export function contextScorer(
  folksonomy: Folksonomy,
  network: ContextNetwork,
): (request: TagRequest, peers: readonly { readonly post: number }[]) => (tag: number) => number {
  const hidden = new HiddenLayer(network);
  return (request, peers) => {
    hidden.clear();
    addContext(hidden, folksonomy, network, {
      user: request.user,
      history: historyOf(folksonomy, request),
      others: peers.map(({ post }) => post),
      otherCount: peers.length,
    });
    return (tag) => (network.rowOfTag[tag] >= 0 ? hidden.scoreOf(network.rowOfTag[tag]) : 0);
  };
}

/** Users and tags that are newer than the network say nothing. */
function addContext(
  sum: InputSum,
  folksonomy: Folksonomy,
  { rowOfUser, rowOfTag, tagRowCount }: RowsById,
  { user, history, others, otherCount }: Context,
): void {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const addPost = (post: number, firstRow: number, weight: number): void => {
    const each = weight / Math.sqrt(offsets[post + 1] - offsets[post]);
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      if (rowOfTag[tags[entry]] >= 0) sum.addInput(firstRow + rowOfTag[tags[entry]], each);
    }
  };
  if (history.length > 0 && rowOfUser[user] >= 0)
    sum.addInput(2 * tagRowCount + rowOfUser[user], 1);
  for (let back = 1; back <= Math.min(LAST_POSTS, history.length); back++) {
    addPost(history[history.length - back], tagRowCount, LAST_POST_WEIGHT / back);
  }
  const certainty = otherCount / (otherCount + 1);
  for (const post of others) addPost(post, 0, (RESOURCE_WEIGHT * certainty) / others.length);
}

function sampleOthers(posts: Int32Array, own: number, random: Random): number[] {
  const others: number[] = [];
  const size = Math.min(SAMPLED_POSTS, posts.length - 1);
  for (let index = random.below(posts.length); others.length < size; index++) {
    if (posts[index % posts.length] !== own) others.push(posts[index % posts.length]);
  }
  return others;
}

import { inOrderOfAppearance } from "../../../basics/order-of-appearance.ts";
import type { Random } from "../../../basics/random.ts";
import { shared } from "../../../basics/shared-arrays.ts";
import type { FolksonomyCounts } from "../../../folksonomy/counts.ts";
import type { Folksonomy } from "../../../folksonomy/folksonomy.ts";
import { Contrast } from "../../factors/contrast.ts";
import { Descent } from "./descent.ts";
import { CueSum, DIMENSIONS, type Embeddings } from "./embeddings.ts";

const EPOCHS = 8;
/** A large data set gets fewer epochs, and less than one if need be. */
const MAX_STEPS = 400_000;
const LEARNING_RATE = 0.2;
const FIRST_RANGE = 0.3;
const SAMPLED_POSTS = 4;

/** Predicts each post's tags from its user's earlier posts and from the others on its resource. */
export function learnEmbeddings(folksonomy: Folksonomy, random: Random): Embeddings {
  const { posts, postCount } = folksonomy;
  const users = inOrderOfAppearance(posts.user, folksonomy.users.size);
  const tags = inOrderOfAppearance(posts.tags.values, folksonomy.tags.size);
  const scattered = (rows: number): Float32Array => {
    const vectors = shared(Float32Array, rows * DIMENSIONS);
    for (let at = 0; at < vectors.length; at++) vectors[at] = (random.next() - 0.5) * FIRST_RANGE;
    return vectors;
  };
  const model: Embeddings = {
    rowOfUser: users.numberOf,
    rowOfTag: tags.numberOf,
    cues: scattered(2 * tags.counts.length + users.counts.length),
    tags: scattered(tags.counts.length),
    biases: shared(Float32Array, tags.counts.length),
  };
  const earlierPosts = new Int32Array(postCount);
  for (let user = 0; user < folksonomy.users.size; user++) {
    folksonomy.postsOfUser(user).forEach((post, index) => (earlierPosts[post] = index));
  }

  const cues = new CueSum(folksonomy, model);
  const candidates = new Int32Array(tags.counts.length);
  const contrast = new Contrast(posts.tags, tags.numberOf, candidates);
  const descent = new Descent(model, cues, candidates);
  const order = posts.user.map((_, post) => post);
  const steps = Math.min(MAX_STEPS, EPOCHS * postCount);
  for (let step = 0; step < steps; step++) {
    if (step % postCount === 0) random.shuffle(order);
    const post = order[step % postCount];
    const byUser = folksonomy.postsOfUser(posts.user[post]);
    const onResource = folksonomy.postsOfResource(posts.resource[post]);
    const others = sampleOthers(onResource, post, random);
    cues.setTo(
      posts.user[post],
      byUser.subarray(0, earlierPosts[post]),
      others,
      onResource.length - 1,
    );
    contrast.draw(post, byUser, onResource, random);
    descent.step(contrast, LEARNING_RATE * (1.05 - step / steps));
  }
  return model;
}

/** Three vectors for each tag and one for each user, beside the renumbered posts. */
export function learnEmbeddingsBytes({
  users,
  tags,
  posts,
  assignments,
}: FolksonomyCounts): number {
  return 4 * (DIMENSIONS + 3) * (3 * tags + users) + 12 * posts + 4 * assignments;
}

function sampleOthers(posts: Int32Array, own: number, random: Random): number[] {
  const others: number[] = [];
  const size = Math.min(SAMPLED_POSTS, posts.length - 1);
  for (let index = random.below(posts.length); others.length < size; index++) {
    if (posts[index % posts.length] !== own) others.push(posts[index % posts.length]);
  }
  return others;
}

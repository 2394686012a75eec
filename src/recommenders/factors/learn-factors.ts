import { inOrderOfAppearance, type Renumbering } from "../../basics/order-of-appearance.ts";
import type { Progress } from "../../basics/progress.ts";
import { Random } from "../../basics/random.ts";
import { groupPositions, row } from "../../basics/rows.ts";
import { sharedCopy } from "../../basics/shared-arrays.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Contrast } from "./contrast.ts";
import { FactorKernel } from "./factor-kernel.ts";
import type { FactorKind, FactorModel, FactorSettings, FactorTable } from "./factor-model.ts";

/** The expected length of a vector before training. */
const FIRST_LENGTH = 0.8;
const POSTS_BETWEEN_REPORTS = 2 ** 15;

/**
 * Bayesian personalised ranking by stochastic gradient descent: post after post, the factors move
 * so that the post's tags score above others (Rendle and Schmidt-Thieme 2010).
 */
export function learnFactors(
  folksonomy: Folksonomy,
  kind: FactorKind,
  settings: FactorSettings,
  progress: Progress,
): FactorModel {
  const { posts, postCount } = folksonomy;
  const users = inOrderOfAppearance(posts.user, folksonomy.users.size);
  const resources = inOrderOfAppearance(posts.resource, folksonomy.resources.size);
  const tags = inOrderOfAppearance(posts.tags.values, folksonomy.tags.size);
  const kernel = new FactorKernel(kind, settings, {
    user: users.counts.length,
    resource: resources.counts.length,
    tag: tags.counts.length,
  });
  const random = new Random(settings.seed);
  scatter(kernel, settings.factors, random);

  const byUser = groupPositions(users.numbers, users.counts.length);
  const byResource = groupPositions(resources.numbers, resources.counts.length);
  const contrast = new Contrast(posts.tags, tags.numberOf, kernel.candidates);
  const order = posts.user.map((_, post) => post);
  const steps = settings.epochs * postCount;
  for (let step = 0; step < steps; step++) {
    if (step % postCount === 0) random.shuffle(order);
    if (step % POSTS_BETWEEN_REPORTS === 0) progress(`Learning ${kind}'s factors`, step / steps);
    const post = order[step % postCount];
    const user = users.numbers[post];
    const resource = resources.numbers[post];
    contrast.draw(post, row(byUser, user), row(byResource, resource), random);
    kernel.learnPost(user, resource, contrast, settings.learningRate * (1 - step / steps), true);
  }

  return {
    kind,
    settings,
    user: table(users, kernel.user),
    resource: table(resources, kernel.resource),
    tag: table(tags, kernel.tag),
  };
}

/** The kernel and the model that is copied out of it, beside the renumbered and grouped posts. */
export function learnFactorsBytes(
  { users, resources, tags, posts, assignments }: FolksonomyCounts,
  kind: FactorKind,
  factors: number,
): number {
  const rows = { user: users, resource: resources, tag: tags };
  const indexes = 4 * assignments + 20 * posts + 16 * (users + resources + tags);
  return 2 * FactorKernel.bytesFor(kind, factors, rows) + indexes;
}

/** Gives every factor a small random value, and leaves biases and padding at 0. */
function scatter(kernel: FactorKernel, factors: number, random: Random): void {
  const { width, tagWidth } = kernel;
  const range = FIRST_LENGTH * Math.sqrt(12 / factors);
  const fill = (rows: Float32Array, rowWidth: number): void => {
    for (let row = 0; row < rows.length; row += rowWidth) {
      for (let vector = row; vector + width <= row + rowWidth; vector += width) {
        for (let at = vector; at < vector + factors; at++) rows[at] = (random.next() - 0.5) * range;
      }
    }
  };
  fill(kernel.user, width);
  fill(kernel.resource, width);
  fill(kernel.tag, tagWidth);
}

function table({ numberOf, counts }: Renumbering, factors: Float32Array): FactorTable {
  return { rowOf: numberOf, postCounts: counts, factors: sharedCopy(Float32Array, factors) };
}

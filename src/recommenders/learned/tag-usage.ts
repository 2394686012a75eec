import { shared } from "../../basics/shared-arrays.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";

const OTHER_POSTS = 12;

/** By tag: how people use it. */
export interface TagUsage {
  readonly users: Int32Array;
  /** P(t is in a user's next post | it is in this one). */
  readonly stickiness: Float32Array;
  /** P(a user gives a resource t | others gave it t), for users to whom t is new, or familiar. */
  readonly adoptionIfNew: Float32Array;
  readonly adoptionIfFamiliar: Float32Array;
}

/** Replays each user's posts in time order. */
export function tagUsage(folksonomy: Folksonomy): TagUsage {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const tagCount = folksonomy.tags.size;
  const users = shared(Int32Array, tagCount);
  const [repeats, ifNew, ifFamiliar] = [1, 2, 3].map(() => new Rate(tagCount));
  const lastUse = new Int32Array(tagCount).fill(-1);
  const inPost = new Int32Array(tagCount).fill(-1);

  for (let user = 0, step = 0; user < folksonomy.users.size; user++) {
    const firstStep = step;
    for (const post of folksonomy.postsOfUser(user)) {
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++)
        inPost[tags[entry]] = post;
      const others = folksonomy.postsOfResource(folksonomy.posts.resource[post]);
      const sampled = Math.min(others.length, OTHER_POSTS);
      for (let index = 0; index < sampled; index++) {
        const other = others[index];
        if (other === post) continue;
        for (let entry = offsets[other]; entry < offsets[other + 1]; entry++) {
          const tag = tags[entry];
          (lastUse[tag] < firstStep ? ifNew : ifFamiliar).count(
            tag,
            inPost[tag] === post,
            1 / sampled,
          );
        }
      }
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        const tag = tags[entry];
        if (lastUse[tag] < firstStep) users[tag]++;
        repeats.count(tag, step > firstStep && lastUse[tag] === step - 1, 1);
        lastUse[tag] = step;
      }
      step++;
    }
  }
  return {
    users,
    stickiness: repeats.smoothed(0.25),
    adoptionIfNew: ifNew.smoothed(0.05),
    adoptionIfFamiliar: ifFamiliar.smoothed(0.5),
  };
}

class Rate {
  private readonly trials: Float64Array;
  private readonly successes: Float64Array;

  constructor(tagCount: number) {
    this.trials = new Float64Array(tagCount);
    this.successes = new Float64Array(tagCount);
  }

  count(tag: number, isSuccess: boolean, weight: number): void {
    this.trials[tag] += weight;
    if (isSuccess) this.successes[tag] += weight;
  }

  /** As if every tag had two more trials at the `usual` rate. */
  smoothed(usual: number): Float32Array {
    const rates = shared(Float32Array, this.trials.length);
    this.trials.forEach(
      (trials, tag) => (rates[tag] = (this.successes[tag] + 2 * usual) / (trials + 2)),
    );
    return rates;
  }
}

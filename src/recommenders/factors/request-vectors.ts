import { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Contrast } from "./contrast.ts";
import type { FactorKernel } from "./factor-kernel.ts";
import { trainedVector, type FactorModel } from "./factor-model.ts";

type Side = "user" | "resource";

/** A request waits for folding in, so it reads only this many of the latest posts. */
const MAX_FOLDED_POSTS = 50;

/** The vectors of users and resources as they are today, which may be later than the model. */
export class RequestVectors {
  private readonly folksonomy: Folksonomy;
  private readonly model: FactorModel;
  private readonly kernel: FactorKernel;
  private contrast?: Contrast;

  constructor(folksonomy: Folksonomy, model: FactorModel, kernel: FactorKernel) {
    this.folksonomy = folksonomy;
    this.model = model;
    this.kernel = kernel;
  }

  /** As trained, or folded in if its posts have changed. Zeros if there are no posts to go by. */
  vectorOf(side: Side, id: number): Float32Array {
    const { rowOf, postCounts } = this.model[side];
    const posts = this.postsOf(side, id);
    if (posts.length === 0) return new Float32Array(this.kernel.width);
    const isAsTrained = posts.length === postCounts[rowOf[id]];
    return isAsTrained ? this.trained(side, id) : this.foldIn(side, id, posts);
  }

  /** Trains one vector further, with all others fixed. Old posts are included, or it would forget them. */
  private foldIn(side: Side, id: number, ownPosts: Int32Array): Float32Array {
    const { folksonomy, model, kernel } = this;
    const { epochs, learningRate, seed } = model.settings;
    const other = side === "user" ? "resource" : "user";
    const contrast = (this.contrast ??= new Contrast(
      folksonomy.posts.tags,
      model.tag.rowOf,
      kernel.candidates,
    ));
    // In the order of import, as a new post can have an old time.
    const latest = ownPosts.toSorted().subarray(-MAX_FOLDED_POSTS);
    const examples = Array.from(latest, (post) => {
      const partner = folksonomy.posts[other][post];
      return { post, vector: this.trained(other, partner), posts: this.postsOf(other, partner) };
    });

    const random = new Random(seed);
    kernel[side].set(this.trained(side, id));
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const { post, vector, posts } of examples) {
        contrast.draw(post, ownPosts, posts, random);
        if (contrast.given === 0) continue;
        kernel[other].set(vector);
        kernel.learnPost(0, 0, contrast, learningRate * (1 - epoch / epochs), false);
      }
    }
    return kernel[side].slice();
  }

  private trained(side: Side, id: number): Float32Array {
    return trainedVector(this.model[side], id, this.kernel.width);
  }

  private postsOf(side: Side, id: number): Int32Array {
    return side === "user" ? this.folksonomy.postsOfUser(id) : this.folksonomy.postsOfResource(id);
  }
}

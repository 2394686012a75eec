import { memoized } from "../../basics/memoized.ts";
import { multiplyRows } from "../../basics/multiply-rows.ts";
import { groupPositions, rowLength, transpose } from "../../basics/rows.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagScores } from "../tag-scores.ts";

/** Every user's vector n(·,u), by user and by tag, with its length and sum. */
const vectorsOf = memoized(({ posts, users, tags }: Folksonomy) => {
  const postsByUser = groupPositions(posts.user, users.size);
  const byUser = multiplyRows(postsByUser, posts.tags, new Uint8Array(tags.size).fill(1));
  const byTag = { ...transpose(byUser, tags.size), weights: new Int32Array(byUser.values.length) };
  const next = byTag.offsets.slice();
  const squares = new Float64Array(users.size);
  const sums = new Float64Array(users.size);
  for (let user = 0; user < users.size; user++) {
    for (let entry = byUser.offsets[user]; entry < byUser.offsets[user + 1]; entry++) {
      const count = (byTag.weights[next[byUser.values[entry]]++] = byUser.weights[entry]);
      squares[user] += count * count;
      sums[user] += count;
    }
  }
  return { byUser, byTag, lengths: squares.map(Math.sqrt), sums };
});

/** Cosines between one user's tag counts and those of others. */
export class UserSimilarity {
  /** By user. Only the entries of the users in the latest comparison are valid. */
  readonly cosines: Float64Array;
  private readonly vectors: ReturnType<typeof vectorsOf>;

  constructor(folksonomy: Folksonomy) {
    this.vectors = vectorsOf(folksonomy);
    this.cosines = new Float64Array(folksonomy.users.size);
  }

  /** The vectors have at most one entry for each assignment, of 12 bytes by user and 8 by tag. */
  static bytesFor({ posts, assignments, tags }: FolksonomyCounts): number {
    return 20 * assignments + 4 * posts + 20 * tags;
  }

  /** Goes through the others' tags or through the users of each own tag, whichever is shorter. */
  compare(own: TagScores, others: Int32Array): void {
    const { byUser, byTag, lengths } = this.vectors;
    let [squares, stepsByTag] = [0, this.cosines.length];
    for (let index = 0; index < own.size; index++) {
      squares += own.values[own.tags[index]] ** 2;
      stepsByTag += rowLength(byTag, own.tags[index]);
    }
    let stepsByUser = 0;
    for (let index = 0; index < others.length; index++) {
      stepsByUser += rowLength(byUser, others[index]);
    }
    if (stepsByUser < stepsByTag) this.multiplyByUser(own, others);
    else this.multiplyByTag(own);
    const length = Math.sqrt(squares);
    for (let index = 0; index < others.length; index++) {
      this.cosines[others[index]] &&=
        this.cosines[others[index]] / (length * lengths[others[index]]);
    }
  }

  /** Adds weight · MP_U of the user. */
  addShares(user: number, weight: number, scores: TagScores): void {
    const { offsets, values: tags, weights: counts } = this.vectors.byUser;
    const perUse = weight / this.vectors.sums[user];
    for (let entry = offsets[user]; entry < offsets[user + 1]; entry++) {
      scores.add(tags[entry], perUse * counts[entry]);
    }
  }

  private multiplyByUser(own: TagScores, others: Int32Array): void {
    const { offsets, values: tags, weights: counts } = this.vectors.byUser;
    for (const user of others) {
      let product = 0;
      for (let entry = offsets[user], end = offsets[user + 1]; entry < end; entry++) {
        product += counts[entry] * own.values[tags[entry]];
      }
      this.cosines[user] = product;
    }
  }

  private multiplyByTag(own: TagScores): void {
    const { offsets, values: users, weights: counts } = this.vectors.byTag;
    const products = this.cosines.fill(0);
    for (let index = 0; index < own.size; index++) {
      const tag = own.tags[index];
      const count = own.values[tag];
      for (let entry = offsets[tag], end = offsets[tag + 1]; entry < end; entry++) {
        products[users[entry]] += count * counts[entry];
      }
    }
  }
}

import type { Random } from "../../basics/random.ts";
import type { Rows } from "../../basics/rows.ts";

/** Each round draws a tag of the user's, a tag of the resource's, two popular ones and two of any. */
const ROUNDS = 4;

/**
 * Sets a post's tags against tags that it lacks. A tag drawn uniformly is soon too easy to tell
 * from the right ones (Rendle and Freudenthaler 2014), so most are drawn from the likely mistakes.
 */
export class Contrast {
  /** The first `given` candidates are the post's tags, and the rest up to `count` are not. */
  given = 0;
  count = 0;
  private readonly tags: Rows;
  private readonly rowOfTag: Int32Array;
  private readonly candidates: Int32Array;
  private readonly isCandidate: Uint8Array;

  /** `tags` are by post. `candidates` has room for every tag row, and receives those drawn. */
  constructor(tags: Rows, rowOfTag: Int32Array, candidates: Int32Array) {
    this.tags = tags;
    this.rowOfTag = rowOfTag;
    this.candidates = candidates;
    this.isCandidate = new Uint8Array(candidates.length);
  }

  draw(post: number, postsOfUser: Int32Array, postsOfResource: Int32Array, random: Random): void {
    const { offsets, values: tags } = this.tags;
    this.count = 0;
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) this.addTag(tags[entry]);
    this.given = this.count;
    for (let round = 0; round < ROUNDS; round++) {
      this.addTagOfAny(postsOfUser, random);
      this.addTagOfAny(postsOfResource, random);
      for (let twice = 0; twice < 2; twice++) {
        this.addTag(tags[random.below(tags.length)]);
        this.addRow(random.below(this.candidates.length));
      }
    }
    for (let index = 0; index < this.count; index++) this.isCandidate[this.candidates[index]] = 0;
  }

  private addTagOfAny(posts: Int32Array, random: Random): void {
    const { offsets, values: tags } = this.tags;
    const post = posts[random.below(posts.length)];
    this.addTag(tags[offsets[post] + random.below(offsets[post + 1] - offsets[post])]);
  }

  /** A tag that is newer than the model has no row. */
  private addTag(tag: number): void {
    if (tag < this.rowOfTag.length && this.rowOfTag[tag] >= 0) this.addRow(this.rowOfTag[tag]);
  }

  private addRow(row: number): void {
    if (this.isCandidate[row] === 1) return;
    this.isCandidate[row] = 1;
    this.candidates[this.count++] = row;
  }
}

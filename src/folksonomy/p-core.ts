import { row, rowLength } from "../basics/rows.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { postsByTag } from "./posts-by-tag.ts";
import { selectAssignments } from "./select-posts.ts";

/**
 * The largest part in which every user, tag and resource occurs in at least p posts (Jäschke et al.
 * 2007). A rare tag leaves its posts, and a post goes with its user, its resource or its last tag.
 * Each removal is followed up once, so the time is linear however long the chain of removals is.
 */
export function pCore(folksonomy: Folksonomy, p: number): Folksonomy {
  const { posts } = folksonomy;
  const { offsets, values: tags } = posts.tags;
  const kept = new Uint8Array(tags.length).fill(1);
  const tagsLeft = posts.user.map((_, post) => rowLength(posts.tags, post));
  const users = new Peeling(posts.user, folksonomy.users.size, p);
  const resources = new Peeling(posts.resource, folksonomy.resources.size, p);
  const rareTags = new Peeling(tags, folksonomy.tags.size, p);

  const removeFrom = (post: number, onlyTag?: number): void => {
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      if (kept[entry] === 0 || (onlyTag !== undefined && tags[entry] !== onlyTag)) continue;
      kept[entry] = 0;
      rareTags.losePost(tags[entry]);
      if (--tagsLeft[post] > 0) continue;
      users.losePost(posts.user[post]);
      resources.losePost(posts.resource[post]);
    }
  };
  const tagged = postsByTag(folksonomy);
  while ([users, resources, rareTags].some(({ doomed }) => doomed.length > 0)) {
    for (const user of users.doomed.splice(0)) {
      for (const post of folksonomy.postsOfUser(user)) removeFrom(post);
    }
    for (const resource of resources.doomed.splice(0)) {
      for (const post of folksonomy.postsOfResource(resource)) removeFrom(post);
    }
    for (const tag of rareTags.doomed.splice(0)) {
      for (const post of row(tagged, tag)) removeFrom(post, tag);
    }
  }
  return selectAssignments(folksonomy, kept);
}

/** Counts each id's posts, and lists an id once, when it falls below p. */
class Peeling {
  readonly doomed: number[] = [];
  private readonly counts: Int32Array;
  private readonly p: number;

  constructor(occurrences: Int32Array, idCount: number, p: number) {
    this.p = p;
    this.counts = new Int32Array(idCount);
    for (const id of occurrences) this.counts[id]++;
    for (let id = 0; id < idCount; id++) if (this.counts[id] < p) this.doomed.push(id);
  }

  losePost(id: number): void {
    if (this.counts[id]-- === this.p) this.doomed.push(id);
  }
}

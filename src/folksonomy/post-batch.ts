import { groupPositions } from "../basics/rows.ts";
import type { PostColumns } from "./columns.ts";
import { emptyPostColumns } from "./select-posts.ts";

/** Gathers tag assignments in any order, and groups them into posts by user and resource. */
export class PostBatch {
  private readonly postsByUser = new Map<number, Map<number, number>>();
  private readonly users: number[] = [];
  private readonly resources: number[] = [];
  private readonly posts: number[] = [];
  private readonly tags: number[] = [];
  private readonly times: number[] = [];

  /** The assignments added so far, repeated ones included. */
  get size(): number {
    return this.tags.length;
  }

  add(user: number, resource: number, tag: number, time: number): void {
    this.posts.push(this.postOf(user, resource));
    this.tags.push(tag);
    this.times.push(time);
  }

  /** Posts and their tags in the order they first appeared, each with its earliest time. */
  toColumns(tagCount: number): PostColumns {
    const added = groupPositions(Int32Array.from(this.posts), this.users.length);
    const columns = emptyPostColumns(this.users.length, this.size);
    const { time, tags, assignedAt } = columns;
    columns.user.set(this.users);
    columns.resource.set(this.resources);
    time.fill(NaN);

    const latestEntryOfTag = new Int32Array(tagCount).fill(-1);
    let end = 0;
    for (let post = 0; post < this.users.length; post++) {
      for (let next = added.offsets[post]; next < added.offsets[post + 1]; next++) {
        const tag = this.tags[added.values[next]];
        const addedAt = this.times[added.values[next]];
        if (latestEntryOfTag[tag] < tags.offsets[post]) {
          latestEntryOfTag[tag] = end;
          tags.values[end] = tag;
          assignedAt[end++] = addedAt;
        }
        assignedAt[latestEntryOfTag[tag]] = earlier(assignedAt[latestEntryOfTag[tag]], addedAt);
        time[post] = earlier(time[post], addedAt);
      }
      tags.offsets[post + 1] = end;
    }
    return {
      ...columns,
      tags: { offsets: tags.offsets, values: tags.values.subarray(0, end) },
      assignedAt: assignedAt.subarray(0, end),
    };
  }

  private postOf(user: number, resource: number): number {
    // A post's rows usually follow one another.
    const latest = this.users.length - 1;
    if (latest >= 0 && this.users[latest] === user && this.resources[latest] === resource) {
      return latest;
    }
    let postsOfUser = this.postsByUser.get(user);
    if (!postsOfUser) this.postsByUser.set(user, (postsOfUser = new Map<number, number>()));
    const known = postsOfUser.get(resource);
    if (known !== undefined) return known;
    postsOfUser.set(resource, latest + 1);
    this.users.push(user);
    this.resources.push(resource);
    return latest + 1;
  }
}

/** A known time wins over a missing one. */
function earlier(left: number, right: number): number {
  return Number.isNaN(left) || right < left ? right : left;
}

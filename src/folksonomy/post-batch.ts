import { ColumnBuilder } from "../basics/column-builder.ts";
import { scramble } from "../basics/random.ts";
import { groupPositions, rowCount, type Rows } from "../basics/rows.ts";
import type { PostColumns } from "./columns.ts";
import { emptyPostColumns } from "./select-posts.ts";

/** Gathers tag assignments in any order, and groups them into posts by user and resource. */
export class PostBatch {
  /** By run of assignments with the same user and resource. Most posts are a single run. */
  private readonly users = new ColumnBuilder(Int32Array);
  private readonly resources = new ColumnBuilder(Int32Array);
  private readonly starts = new ColumnBuilder(Int32Array);
  /** Indexed by assignment. */
  private readonly tags = new ColumnBuilder(Int32Array);
  private readonly times = new ColumnBuilder(Float64Array);
  private latestUser = -1;
  private latestResource = -1;

  /** The assignments added so far, repeated ones included. */
  get size(): number {
    return this.tags.length;
  }

  add(user: number, resource: number, tag: number, time: number): void {
    if (user !== this.latestUser || resource !== this.latestResource) {
      this.users.push((this.latestUser = user));
      this.resources.push((this.latestResource = resource));
      this.starts.push(this.size);
    }
    this.tags.push(tag);
    this.times.push(time);
  }

  /** Posts and their tags in the order they first appeared, each with its earliest time. */
  toColumns(tagCount: number): PostColumns {
    const [users, resources, starts] = [
      this.users.view(),
      this.resources.view(),
      this.starts.view(),
    ];
    const [addedTags, addedTimes] = [this.tags.view(), this.times.view()];
    const runs = runsOfPosts(users, resources);
    const columns = emptyPostColumns(rowCount(runs), this.size);
    const { time, tags, assignedAt } = columns;
    time.fill(NaN);

    const afterLatestEntry = new Int32Array(tagCount);
    let end = 0;
    for (let post = 0; post < time.length; post++) {
      for (let next = runs.offsets[post]; next < runs.offsets[post + 1]; next++) {
        const run = runs.values[next];
        const runEnd = run + 1 < starts.length ? starts[run + 1] : this.size;
        columns.user[post] = users[run];
        columns.resource[post] = resources[run];
        for (let added = starts[run]; added < runEnd; added++) {
          const tag = addedTags[added];
          if (afterLatestEntry[tag] <= tags.offsets[post]) {
            tags.values[end] = tag;
            assignedAt[end] = NaN;
            afterLatestEntry[tag] = ++end;
          }
          const entry = afterLatestEntry[tag] - 1;
          assignedAt[entry] = earlier(assignedAt[entry], addedTimes[added]);
          time[post] = earlier(time[post], addedTimes[added]);
        }
      }
      tags.offsets[post + 1] = end;
    }
    return {
      ...columns,
      tags: { offsets: tags.offsets, values: tags.values.subarray(0, end) },
      assignedAt: assignedAt.subarray(0, end),
    };
  }
}

/** For each distinct pair of a user and a resource, in order of appearance, the runs that have it. */
function runsOfPosts(users: Int32Array, resources: Int32Array): Rows {
  // An open-addressing hash table of each pair's first run.
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * users.length + 1))).fill(-1);
  const mask = slots.length - 1;
  const postOfRun = new Int32Array(users.length);
  let posts = 0;
  for (let run = 0; run < users.length; run++) {
    let slot = scramble(scramble(users[run]) + resources[run]) & mask;
    for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
      if (users[slots[slot]] === users[run] && resources[slots[slot]] === resources[run]) break;
    }
    if (slots[slot] < 0) slots[slot] = run;
    postOfRun[run] = slots[slot] === run ? posts++ : postOfRun[slots[slot]];
  }
  return groupPositions(postOfRun, posts);
}

/** The earlier of two times. If one is missing, it is the other. */
function earlier(left: number, right: number): number {
  return Number.isNaN(left) || right < left ? right : left;
}

import type { PostColumns } from "../../folksonomy/columns.ts";
import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NameWriters } from "./name-writers.ts";

/** Writes batches of posts: the new ones through COPY, the others merged into what is stored. */
export class PostWriter {
  newPosts = 0;
  newAssignments = 0;
  private readonly change: DatasetChange;
  private readonly names: NameWriters;

  constructor(change: DatasetChange, names: NameWriters) {
    this.change = change;
    this.names = names;
  }

  async write(posts: PostColumns): Promise<void> {
    const storedIds = await this.findStored(posts);
    await this.copyNew(posts, storedIds);
    if (storedIds.size > 0) await this.mergeIntoStored(posts, storedIds);
  }

  /** Asking the database keeps the writer's memory from growing with the number of posts. */
  private async findStored({ user, resource }: PostColumns): Promise<Map<number, number>> {
    const { users, resources } = this.names;
    const candidates = [...user.keys()].filter(
      (post) => resources.mayHavePosts(resource[post]) && users.mayHavePosts(user[post]),
    );
    if (candidates.length === 0) return new Map();
    const { rows } = await this.change.client.query<[post: number, storedId: number]>({
      text: `SELECT post, id FROM unnest($2::int[], $3::int[], $4::int[]) sought (post, who, what),
        LATERAL (SELECT id FROM posts
          WHERE dataset_id = $1 AND resource_id = what AND user_id = who LIMIT 1) stored`,
      values: [
        this.change.dataset.id,
        integerArray(candidates),
        integerArray(candidates.map((post) => user[post])),
        integerArray(candidates.map((post) => resource[post])),
      ],
      rowMode: "array",
    });
    return new Map(rows);
  }

  private async copyNew(posts: PostColumns, storedIds: Map<number, number>): Promise<void> {
    const { change, names } = this;
    const { dataset } = change;
    const { offsets, values: tags } = posts.tags;
    const postRows = new CopyRows("posts", [
      "dataset_id",
      "id",
      "user_id",
      "resource_id",
      "posted_at",
    ]);
    const tagRows = new CopyRows("assignments", [
      "dataset_id",
      "post_id",
      "position",
      "tag_id",
      "assigned_at",
    ]);
    for (let post = 0; post < posts.user.length; post++) {
      if (storedIds.has(post)) continue;
      const id = dataset.nextPostId++;
      postRows.row().integer(dataset.id).integer(id);
      postRows.integer(posts.user[post]).integer(posts.resource[post]).time(posts.time[post]);
      names.users.countPost(posts.user[post]);
      names.resources.countPost(posts.resource[post]);
      change.notePost(posts.user[post], posts.resource[post]);
      this.newPosts++;
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        tagRows
          .row()
          .integer(dataset.id)
          .integer(id)
          .integer(entry - offsets[post]);
        tagRows.integer(tags[entry]).time(posts.assignedAt[entry]);
        names.tags.countPost(tags[entry]);
        this.newAssignments++;
      }
    }
    await postRows.copyTo(change.client);
    await tagRows.copyTo(change.client);
  }

  /** A stored post gains the tags it lacks, and it and its tags keep their earliest times. */
  private async mergeIntoStored(posts: PostColumns, storedIds: Map<number, number>): Promise<void> {
    const { offsets, values } = posts.tags;
    const [postIds, tags, milliseconds]: number[][] = [[], [], []];
    for (const [post, id] of storedIds) {
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        postIds.push(id);
        tags.push(values[entry]);
        milliseconds.push(Math.round(posts.assignedAt[entry] * 1000));
      }
    }
    const { rows } = await this.change.client.query<MergedAssignment>(MERGE, [
      this.change.dataset.id,
      ...[postIds, tags, milliseconds].map(integerArray),
    ]);
    const postOfId = new Map([...storedIds].map(([post, id]) => [id, post]));
    for (const { postId, tagId, isNew } of rows) {
      const post = postOfId.get(postId) as number;
      this.change.notePost(posts.user[post], posts.resource[post]);
      if (!isNew) continue;
      this.names.tags.countPost(tagId);
      this.newAssignments++;
    }
  }
}

interface MergedAssignment {
  readonly postId: number;
  readonly tagId: number;
  readonly isNew: boolean;
}

const MERGE = `
  WITH differing AS MATERIALIZED (
    SELECT given.post_id, given.tag_id, given.rank, at, stored.position IS NULL AS is_new
    FROM unnest($2::int[], $3::int[], $4::bigint[]) WITH ORDINALITY given (post_id, tag_id, ms, rank)
    CROSS JOIN LATERAL (SELECT to_timestamp(ms / 1000.0::float8)::timestamptz(3) AS at) converted
    LEFT JOIN LATERAL (SELECT position, assigned_at FROM assignments
      WHERE dataset_id = $1 AND tag_id = given.tag_id AND post_id = given.post_id LIMIT 1) stored ON true
    WHERE stored.position IS NULL OR at < coalesce(assigned_at, 'infinity')
  ), merged AS (
    INSERT INTO assignments (dataset_id, post_id, position, tag_id, assigned_at)
    SELECT $1, post_id,
      (SELECT max(position) FROM assignments WHERE dataset_id = $1 AND post_id = differing.post_id)
        + row_number() OVER (PARTITION BY post_id ORDER BY rank),
      tag_id, at
    FROM differing
    ON CONFLICT (dataset_id, tag_id, post_id) DO UPDATE SET assigned_at = excluded.assigned_at
  ), backdated AS (
    UPDATE posts SET posted_at = earliest
    FROM (SELECT post_id, min(at) AS earliest FROM differing GROUP BY post_id) times
    WHERE dataset_id = $1 AND id = post_id AND earliest < coalesce(posted_at, 'infinity')
  )
  SELECT post_id AS "postId", tag_id AS "tagId", is_new AS "isNew" FROM differing`;

/** An array literal, several times quicker to build and parse than the driver's quoted one. */
export function integerArray(values: readonly number[]): string {
  return `{${values.join().replaceAll("NaN", "NULL")}}`;
}

import { FolkscopeError } from "../../basics/errors.ts";
import { Texts } from "../../basics/off-heap/texts.ts";
import { rowLength } from "../../basics/rows.ts";
import type { PostColumns } from "../../folksonomy/columns.ts";
import { PostBatch } from "../../folksonomy/post-batch.ts";
import { quoted } from "../../formats/reading/rows.ts";
import { MAX_TAGS_IN_POST, TOO_MANY_TAGS } from "../../formats/storable.ts";
import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { integerArray } from "../integer-array.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import { tableOf } from "../partitions/table-of.ts";
import { queryAbout } from "../query-about.ts";
import { mergeTagsIntoPosts, mergeTextsIntoPosts, type StoredIds } from "./merge-into-posts.ts";
import type { NameWriters } from "./name-writers.ts";
import { PostNumbers } from "./post-numbers.ts";
import type { PostText, PostTexts } from "./post-texts.ts";
import { showPostTexts } from "./show-post-texts.ts";

const POST_COLUMNS = "dataset_id id user_id resource_id posted_at title description".split(" ");
const ASSIGNMENT_COLUMNS = "dataset_id post_id position tag_id assigned_at".split(" ");

const POSTS_PER_STATEMENT = 10_000;
const FEW_LATE_ROWS = 1000;
const MAX_LATE_SHARE = 0.01;

/**
 * Writes batches of posts: the new ones through COPY, the others merged into what is stored.
 * A data set's first posts go into tables that have no index yet. Further rows of such a post that
 * come in a later batch are late: they are kept, and merged once there are indexes.
 */
export class PostWriter {
  newPosts = 0;
  newAssignments = 0;
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private readonly names: NameWriters;
  private readonly limitsTags: boolean;
  /** Set while the tables have no index. */
  private readonly written: PostNumbers | undefined;
  private readonly lateRows = new PostBatch();
  /** For each batch that had any, its late `PostText`s as JSON. */
  private readonly lateTexts = new Texts();
  private batchesWithLateTexts = 0;
  /** The resources that may have to show another text. */
  private readonly retitled: number[] = [];

  constructor(
    change: DatasetChange,
    partitions: NewPartitions,
    names: NameWriters,
    limitsTags: boolean,
  ) {
    this.limitsTags = limitsTags;
    this.change = change;
    this.partitions = partitions;
    this.names = names;
    this.written = change.dataset.partitions.includes("posts") ? undefined : new PostNumbers();
  }

  /** Whether the rows of a post stand far apart, as in a file that is shuffled or sorted by tag. */
  get hasManyLateRows(): boolean {
    return this.lateRows.size > Math.max(FEW_LATE_ROWS, MAX_LATE_SHARE * this.newAssignments);
  }

  async write(posts: PostColumns, texts: PostTexts): Promise<void> {
    for (let post = 0; post < posts.user.length; post++)
      this.checkSize(posts, post, rowLength(posts.tags, post));
    const storedIds = await this.findStored(posts);
    const copiedTexts = await this.copyNew(posts, texts, storedIds);
    const otherTexts = texts.all().filter((text) => !copiedTexts.has(text));
    if (this.written) return this.keepLate(posts, storedIds, otherTexts);
    await this.mergeTags(posts, storedIds);
    await this.mergeTexts(otherTexts);
  }

  /** Comes before the names are written, since it changes the tags' counts. */
  async mergeLateRows(): Promise<void> {
    const { written } = this;
    if (!written) return;
    if (this.lateRows.size + this.batchesWithLateTexts === 0) return;
    await this.indexPosts();
    const posts = this.lateRows.toColumns(this.names.tags.nextId);
    for (let first = 0; first < posts.user.length; first += POSTS_PER_STATEMENT) {
      const storedIds = new Map<number, number>();
      const end = Math.min(first + POSTS_PER_STATEMENT, posts.user.length);
      for (let post = first; post < end; post++) {
        storedIds.set(post, written.find(posts.user[post], posts.resource[post]) as number);
      }
      await this.mergeTags(posts, storedIds);
    }
    for (let batch = 0; batch < this.batchesWithLateTexts; batch++) {
      await this.mergeTexts(JSON.parse(this.lateTexts.at(batch)) as PostText[]);
    }
  }

  /** Comes after the resources are written. */
  async finishTexts(): Promise<void> {
    const { change, retitled } = this;
    if (retitled.length === 0) return;
    await this.indexPosts();
    await this.partitions.index("resources");
    for (let first = 0; first < retitled.length; first += POSTS_PER_STATEMENT) {
      await showPostTexts(change, retitled.slice(first, first + POSTS_PER_STATEMENT));
    }
  }

  private async indexPosts(): Promise<void> {
    await this.partitions.index("posts");
    await this.partitions.index("assignments");
  }

  private async findStored({ user, resource }: PostColumns): Promise<StoredIds> {
    const { change, names, written } = this;
    const candidates = [...user.keys()].filter(
      (post) =>
        names.resources.mayHavePosts(resource[post]) && names.users.mayHavePosts(user[post]),
    );
    if (written || candidates.length === 0) {
      const storedIds = new Map<number, number>();
      for (const post of candidates) {
        const id = written?.find(user[post], resource[post]);
        if (id !== undefined) storedIds.set(post, id);
      }
      return storedIds;
    }
    const { rows } = await queryAbout<{ pairs: [post: number, storedId: number][] }>(
      change.client,
      candidates.length,
      `SELECT coalesce(json_agg(ARRAY[post, id]), '[]') AS pairs
       FROM unnest($1::int[], $2::int[], $3::int[]) sought (post, who, what),
       LATERAL (SELECT id FROM ${tableOf(change.dataset, "posts")}
         WHERE resource_id = what AND user_id = who LIMIT 1) stored`,
      [
        integerArray(candidates),
        integerArray(candidates.map((post) => user[post])),
        integerArray(candidates.map((post) => resource[post])),
      ],
    );
    return new Map(rows[0].pairs);
  }

  /** Returns the texts that went with the new posts. */
  private async copyNew(
    posts: PostColumns,
    texts: PostTexts,
    storedIds: StoredIds,
  ): Promise<Set<PostText>> {
    const { change, names } = this;
    const { dataset } = change;
    const { offsets, values: tags } = posts.tags;
    const [postRows, tagRows] = [new CopyRows(POST_COLUMNS), new CopyRows(ASSIGNMENT_COLUMNS)];
    const copiedTexts = new Set<PostText>();
    for (let post = 0; post < posts.user.length; post++) {
      if (storedIds.has(post)) continue;
      const [id, user, resource] = [dataset.nextPostId++, posts.user[post], posts.resource[post]];
      const text = texts.of(user, resource);
      postRows.row().integer(dataset.id).integer(id).integer(user).integer(resource);
      postRows.time(posts.time[post]);
      postRows.text(text?.title || undefined).text(text?.description || undefined);
      if (text) copiedTexts.add(this.offerToResource(text));
      names.users.countPost(user);
      names.resources.countPost(resource);
      change.notePost(user, resource);
      this.written?.add(user, resource, id);
      for (let entry = offsets[post], position = 0; entry < offsets[post + 1]; entry++) {
        tagRows.row().integer(dataset.id).integer(id).integer(position++);
        tagRows.integer(tags[entry]).time(posts.assignedAt[entry]);
        names.tags.countPost(tags[entry]);
      }
    }
    this.newPosts += postRows.count;
    this.newAssignments += tagRows.count;
    await this.partitions.copy("posts", postRows);
    await this.partitions.copy("assignments", tagRows);
    return copiedTexts;
  }

  /** A new resource is written with its text, which spares updating it at once. */
  private offerToResource(text: PostText): PostText {
    const { resources } = this.names;
    const { resource, title: postTitle, description: postDescription } = text;
    if (resource < resources.firstNewId) this.retitled.push(resource);
    else resources.describe(resource, { postTitle, postDescription });
    return text;
  }

  private keepLate(posts: PostColumns, storedIds: StoredIds, texts: readonly PostText[]): void {
    const { offsets, values: tags } = posts.tags;
    for (const post of storedIds.keys()) {
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        const time = posts.assignedAt[entry];
        this.lateRows.add(posts.user[post], posts.resource[post], tags[entry], time);
      }
    }
    if (texts.length > 0) this.lateTexts.set(this.batchesWithLateTexts++, JSON.stringify(texts));
  }

  private async mergeTags(posts: PostColumns, storedIds: StoredIds): Promise<void> {
    const checkSize = (post: number, tags: number): void => this.checkSize(posts, post, tags);
    for (const tag of await mergeTagsIntoPosts(this.change, posts, storedIds, checkSize)) {
      this.names.tags.countPost(tag);
      this.newAssignments++;
    }
  }

  /** A post's tags may come on many rows and in several files, so only here is their number known. */
  private checkSize(posts: PostColumns, post: number, tagCount: number): void {
    if (tagCount <= MAX_TAGS_IN_POST || !this.limitsTags) return;
    const user = quoted(this.names.users.nameOf(posts.user[post]));
    const resource = quoted(this.names.resources.nameOf(posts.resource[post]));
    throw new FolkscopeError(
      "LIMIT_EXCEEDED",
      `The post of ${user} on ${resource} ${TOO_MANY_TAGS}`,
    );
  }

  private async mergeTexts(texts: readonly PostText[]): Promise<void> {
    for (const resource of await mergeTextsIntoPosts(this.change, texts)) {
      this.retitled.push(resource);
    }
  }
}

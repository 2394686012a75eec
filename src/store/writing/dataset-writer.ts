import { PostBatch } from "../../folksonomy/post-batch.ts";
import type { DataRecord, PageRecord, PostRecord } from "../../formats/records.ts";
import { checkStorable } from "../../formats/storable.ts";
import { MACHINE_BYTES } from "../../machine.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { NewPartitions } from "../partitions/new-partitions.ts";
import { AttributeWriter, type AttributeRow } from "./attribute-writer.ts";
import { BeliefWriter, type BeliefRow } from "./belief-writer.ts";
import { NameWriters } from "./name-writers.ts";
import { PageWriter } from "./page-writer.ts";
import { PostTexts } from "./post-texts.ts";
import { PostWriter } from "./post-writer.ts";
import { RequestRows, type RequestRow } from "./request-rows.ts";
import { RequestWriter } from "./request-writer.ts";

/** How many of each thing the records gave, and how many of those the data set did not have. */
export interface WriteCounts {
  readonly newPosts: number;
  readonly assignments: number;
  readonly newAssignments: number;
  readonly requests: number;
  readonly newRequests: number;
  readonly beliefs: number;
  readonly changedBeliefs: number;
}

export interface WriterOptions {
  /** False for requests that are reported as they happen, and so cannot be stored already. */
  readonly requestsMayRepeat?: boolean;
  /** False for a mutation, which checks the limit itself and adds tags before it removes others. */
  readonly limitsTags?: boolean;
  readonly batchSize?: number;
}

/** Batches start small and double, so that PostgreSQL has work from the start. */
const FIRST_BATCH_SIZE = 4_000;
/**
 * Merging a late row takes ten times as long as copying it, so scattered posts are gathered in large
 * batches. An assignment takes about 100 bytes there.
 */
const ASSIGNMENTS_IN_LARGE_BATCH = Math.min(2 ** 24, MACHINE_BYTES / 1000);
const MAX_TEXT_IN_BATCH = 2 ** 24;

/** Turns records into rows. While PostgreSQL takes one batch, the next is gathered. */
export class DatasetWriter {
  readonly change: DatasetChange;
  private readonly largestBatchSize: number;
  private batchSize: number;
  private readonly names: NameWriters;
  private readonly pages: PageWriter;
  private readonly postWriter: PostWriter;
  private readonly requestWriter: RequestWriter;
  private readonly beliefWriter: BeliefWriter;
  private readonly attributeWriter: AttributeWriter;
  private readonly requestRows: RequestRows;
  private readonly partitions: NewPartitions;
  private readonly given = { assignments: 0, requests: 0, beliefs: 0 };
  private batch = emptyBatch();
  private writing = Promise.resolve();

  constructor(change: DatasetChange, options: WriterOptions = {}) {
    this.change = change;
    this.largestBatchSize = options.batchSize ?? 50_000;
    this.batchSize = Math.min(FIRST_BATCH_SIZE, this.largestBatchSize);
    const partitions = (this.partitions = new NewPartitions(change.client, change.dataset));
    this.names = new NameWriters(change, partitions);
    this.pages = new PageWriter(change, partitions, this.names);
    this.postWriter = new PostWriter(change, partitions, this.names, options.limitsTags ?? true);
    this.requestRows = new RequestRows(change, partitions, this.names, this.pages);
    this.requestWriter = new RequestWriter(change, partitions, options.requestsMayRepeat ?? true);
    this.beliefWriter = new BeliefWriter(change, partitions);
    this.attributeWriter = new AttributeWriter(change, partitions);
  }

  async write(records: readonly DataRecord[]): Promise<void> {
    // Looking up stored names needs the connection that the last batch may still be using.
    if (this.change.dataset.version > 0) await this.written();
    await this.names.loadStored(records);
    await this.pages.loadStored(records);
    await this.requestRows.loadStored(records);
    for (const record of records) this.add(record);
    const { posts, requests, beliefs, attributes, textLength } = this.batch;
    const postRows =
      this.postWriter.hasManyLateRows && posts.size < ASSIGNMENTS_IN_LARGE_BATCH ? 0 : posts.size;
    const rows = postRows + requests.length + beliefs.length + attributes.length;
    if (rows < this.batchSize && textLength < MAX_TEXT_IN_BATCH) return;
    this.batchSize = Math.min(2 * this.batchSize, this.largestBatchSize);
    await this.flush();
  }

  /** Marks where one file ends and the next may repeat it. */
  async endFile(): Promise<void> {
    await this.flush();
    this.requestRows.endFile();
    this.writeNext(async () => {
      await this.requestWriter.endFile();
      await this.beliefWriter.endFile();
    });
  }

  /** Waits until PostgreSQL has taken the batches so far, and throws if it has refused one. */
  written(): Promise<void> {
    return this.writing;
  }

  async finish(): Promise<WriteCounts> {
    await this.endFile();
    await this.written();
    await this.postWriter.mergeLateRows();
    await this.pages.finish();
    await this.names.finish();
    await this.requestRows.finish();
    await this.attributeWriter.finish();
    await this.postWriter.finishTexts();
    await this.partitions.finish();
    return this.counts();
  }

  private counts(): WriteCounts {
    return {
      ...this.given,
      newPosts: this.postWriter.newPosts,
      newAssignments: this.postWriter.newAssignments,
      newRequests: this.requestWriter.newRequests,
      changedBeliefs: this.beliefWriter.changedBeliefs,
    };
  }

  private add(record: DataRecord): void {
    const { users, resources } = this.names;
    switch (record.kind) {
      case "post":
        return this.addPost(record);
      case "request":
        return void this.batch.requests.push(this.requestRows.rowOf(record));
      case "state":
        return this.pages.listState(record.name);
      case "user": {
        const attributes = Object.fromEntries(record.attributes);
        return users.describe(users.idOf(record.name), { attributes, isSpammer: record.isSpammer });
      }
      case "resource":
        return resources.describe(resources.idOf(record.key), record);
      case "page":
        return this.addAttributes(record);
      case "belief": {
        checkStorable("matrix name", record.matrix);
        const [source, target] = [this.pages.idOf(record.source), this.pages.idOf(record.target)];
        this.batch.beliefs.push([record.matrix, source, target, record.weight, record.isPart]);
      }
    }
  }

  private addPost(post: PostRecord): void {
    const user = this.names.users.idOf(post.user);
    const resource = this.names.resources.idOf(post.resource);
    for (const tag of post.tags) {
      this.batch.posts.add(user, resource, this.names.tags.idOf(tag), post.time ?? NaN);
    }
    if (post.title !== undefined || post.description !== undefined) {
      this.batch.postTexts.add(user, resource, post);
      this.batch.textLength += (post.title?.length ?? 0) + (post.description?.length ?? 0);
    }
    if (post.isPrivate && !this.change.dataset.isPrivate) {
      this.change.dataset.isPrivate = true;
      this.change.noteChange();
    }
  }

  private addAttributes({ page, attributes }: PageRecord): void {
    const id = this.pages.idOf(page);
    for (const [name, value] of attributes) {
      checkStorable("attribute name", name);
      checkStorable("attribute", value);
      this.batch.attributes.push([id, name, value]);
      this.batch.textLength += value.length;
    }
  }

  private async flush(): Promise<void> {
    const { posts, postTexts, requests, beliefs, attributes } = this.batch;
    this.batch = emptyBatch();
    this.given.assignments += posts.size;
    this.given.requests += requests.length;
    this.given.beliefs += beliefs.length;
    const columns = posts.toColumns(this.names.tags.nextId);
    await this.written();
    this.writeNext(async () => {
      await this.postWriter.write(columns, postTexts);
      await this.requestWriter.write(requests);
      await this.beliefWriter.write(beliefs);
      await this.attributeWriter.write(attributes);
    });
  }

  private writeNext(work: () => Promise<void>): void {
    this.writing = this.writing.then(work);
    // A failure is thrown by the next wait. Until then it must not count as unhandled.
    this.writing.catch(() => {});
  }
}

interface Batch {
  readonly posts: PostBatch;
  readonly postTexts: PostTexts;
  readonly requests: RequestRow[];
  readonly beliefs: BeliefRow[];
  readonly attributes: AttributeRow[];
  /** The characters of its free texts. */
  textLength: number;
}

function emptyBatch(): Batch {
  return {
    posts: new PostBatch(),
    postTexts: new PostTexts(),
    requests: [],
    beliefs: [],
    attributes: [],
    textLength: 0,
  };
}

import { scramble } from "../../basics/random.ts";
import { PostBatch } from "../../folksonomy/post-batch.ts";
import type { DataRecord, PostRecord, RequestRecord } from "../../formats/records.ts";
import { checkStorable } from "../../formats/storable.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { BeliefWriter, type BeliefRow } from "./belief-writer.ts";
import { NameWriters } from "./name-writers.ts";
import { PageWriter } from "./page-writer.ts";
import { PlannerStatistics } from "./planner-statistics.ts";
import { PostWriter } from "./post-writer.ts";
import { RequestWriter, type RequestRow } from "./request-writer.ts";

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
  readonly batchSize?: number;
}

/** Batches start small and double, so that PostgreSQL has work from the start. */
const FIRST_BATCH_SIZE = 4_000;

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
  private readonly statistics: PlannerStatistics;
  private readonly given = { assignments: 0, requests: 0, beliefs: 0 };
  private batch = emptyBatch();
  private writing = Promise.resolve();

  constructor(change: DatasetChange, options: WriterOptions = {}) {
    this.change = change;
    this.largestBatchSize = options.batchSize ?? 50_000;
    this.batchSize = Math.min(FIRST_BATCH_SIZE, this.largestBatchSize);
    this.names = new NameWriters(change);
    this.pages = new PageWriter(change, this.names);
    this.postWriter = new PostWriter(change, this.names);
    this.requestWriter = new RequestWriter(change, options.requestsMayRepeat ?? true);
    this.beliefWriter = new BeliefWriter(change);
    this.statistics = new PlannerStatistics(change.client);
  }

  async write(records: readonly DataRecord[]): Promise<void> {
    // Looking up stored names needs the connection that the last batch may still be using.
    if (this.change.dataset.version > 0) await this.written();
    await this.names.loadStored(records);
    await this.pages.loadStored(records);
    for (const record of records) this.add(record);
    const { posts, requests, beliefs } = this.batch;
    if (posts.size + requests.length + beliefs.length < this.batchSize) return;
    this.batchSize = Math.min(2 * this.batchSize, this.largestBatchSize);
    await this.flush();
  }

  /** Marks where one file ends and the next may repeat it. */
  async endFile(): Promise<void> {
    await this.flush();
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
    const counts = this.counts();
    await this.pages.finish();
    await this.names.finish();
    await this.statistics.finish(counts);
    return counts;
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
        return void this.batch.requests.push(this.requestRow(record));
      case "state":
        return this.pages.listState(record.name);
      case "user": {
        const attributes = Object.fromEntries(record.attributes);
        return users.describe(record.name, { attributes, isSpammer: record.isSpammer });
      }
      case "resource":
        return resources.describe(record.key, record);
      case "belief": {
        checkStorable("matrix name", record.matrix);
        const [source, target] = [this.pages.idOf(record.source), this.pages.idOf(record.target)];
        this.batch.beliefs.push([record.matrix, source, target, record.weight]);
      }
    }
  }

  private addPost(post: PostRecord): void {
    const user = this.names.users.idOf(post.user);
    const resource = this.names.resources.idOf(post.resource);
    for (const tag of post.tags) {
      this.batch.posts.add(user, resource, this.names.tags.idOf(tag), post.time ?? NaN);
    }
  }

  private requestRow({
    time,
    user,
    referer,
    target,
    status,
    method,
    detail,
  }: RequestRecord): RequestRow {
    if (method !== undefined) checkStorable("method", method);
    return [
      Math.round((time ?? NaN) * 1000),
      user === undefined ? undefined : this.names.users.idOf(user),
      typeof referer === "string" ? referer : "page",
      typeof referer === "string" ? undefined : this.pages.idOf(referer),
      typeof target === "string" ? undefined : this.pages.idOf(target),
      status,
      variantOf(detail ?? ""),
      method,
    ];
  }

  private async flush(): Promise<void> {
    const { posts, requests, beliefs } = this.batch;
    this.batch = emptyBatch();
    this.given.assignments += posts.size;
    this.given.requests += requests.length;
    this.given.beliefs += beliefs.length;
    const columns = posts.toColumns(this.names.tags.nextId);
    await this.written();
    this.writeNext(async () => {
      await this.postWriter.write(columns);
      await this.requestWriter.write(requests);
      await this.beliefWriter.write(beliefs);
      await this.statistics.glance(this.counts());
    });
  }

  private writeNext(work: () => Promise<void>): void {
    this.writing = this.writing.then(work);
    // A failure is thrown by the next wait. Until then it must not count as unhandled.
    this.writing.catch(() => {});
  }
}

function emptyBatch(): { posts: PostBatch; requests: RequestRow[]; beliefs: BeliefRow[] } {
  return { posts: new PostBatch(), requests: [], beliefs: [] };
}

/** Stored requests are compared by this hash, so it is part of the data format. */
function variantOf(detail: string): number {
  let bits = 0;
  for (let index = 0; index < detail.length; index++)
    bits = scramble(bits ^ detail.charCodeAt(index));
  return bits & 0xffff;
}

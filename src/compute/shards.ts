import { createHash } from "node:crypto";
import { FolkscopeError } from "../basics/errors.ts";
import type { Progress } from "../basics/progress.ts";
import { rereadDataset, type Dataset, type Queryable } from "../store/datasets.ts";
import { shardResult } from "../store/jobs/shards.ts";
import { fromPieces, RELEASE } from "./plain-data.ts";
import type { Services } from "./services.ts";
import type { ShardQueue } from "./shard-queue.ts";
import type { Caller } from "./workers.ts";

/** A part of a job that any process can compute from the database and an input in JSON. */
export interface ShardKind<Input, Output> {
  readonly name: string;
  run(context: Services & Caller, input: Input): Promise<Output>;
}

export interface ShardOperation {
  readonly release: string;
  readonly kind: string;
  readonly input: unknown;
}

/** The shards of one job. A shard is named after its input, so none is computed twice. */
export class Shards {
  private readonly pool: Queryable;
  private readonly jobId: string;
  private readonly queue: ShardQueue | undefined;

  /** A shard itself has no queue, and sees only what has finished: it might wait for its own place. */
  constructor(pool: Queryable, jobId: string, queue?: ShardQueue) {
    this.pool = pool;
    this.jobId = jobId;
    this.queue = queue;
  }

  /**
   * Nothing, if no process gave a result. The caller then does the work itself, and so meets any
   * error at first hand.
   */
  async ask<Input, Output>(
    kind: ShardKind<Input, Output>,
    input: Input,
    progress: Progress,
  ): Promise<Output | undefined> {
    const operation = JSON.stringify({ release: RELEASE, kind: kind.name, input });
    const name = `${kind.name} ${createHash("sha256").update(operation).digest("hex")}`;
    await this.queue?.run(name, operation, progress);
    return (await fromPieces(shardResult(this.pool, this.jobId, name))) as Output | undefined;
  }
}

export type DatasetVersion = Pick<Dataset, "id" | "name" | "version">;

/** The data set as the shard's job saw it, so that what is in memory of that version is used. */
export async function datasetOfShard(
  { database }: Services,
  wanted: DatasetVersion,
): Promise<Dataset> {
  return { ...(await rereadDataset(database.pool, wanted as Dataset)), version: wanted.version };
}

/** PostgreSQL holds only the latest version, so after a write only the job's own process has its data. */
export function requireSameData<Version>(found: Version, wanted: Version): void {
  if (found !== wanted) throw new FolkscopeError("CONFLICT", "The data set has changed.");
}

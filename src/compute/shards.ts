// A shard is a part of a job's work that any process on the same database can compute.
import { FolkscopeError } from "../basics/errors.ts";
import type { Dataset } from "../store/datasets.ts";
import type { ComputeContext } from "./services.ts";

export type DatasetVersion = Pick<Dataset, "id" | "name" | "version">;

/** It is stored as JSON, so it names the data and never holds it. */
export interface ShardInput {
  readonly dataset: DatasetVersion;
}

export interface ShardKind<Input extends ShardInput, Output> {
  readonly name: string;
  /** `dataset` has the version that the job works on, which need not be the latest. */
  run(context: ComputeContext, dataset: Dataset, input: Input): Promise<Output>;
}

/**
 * In a job, offers some work to all processes as a shard. Outside a job, or if the shard fails,
 * `runHere` does the work. Any error is thus thrown in this process, and never has to be sent.
 */
export async function runAnywhere<Input extends ShardInput, Output>(
  { shards, progress }: ComputeContext,
  kind: ShardKind<Input, Output>,
  input: Input,
  runHere: () => Promise<Output>,
): Promise<Output> {
  return ((await shards?.resultOf(kind.name, input, progress)) as Output | undefined) ?? runHere();
}

/**
 * Fails a shard whose data has been written to. Only a process with the old version in memory can
 * do it.
 */
export function requireUnchanged<Version>(found: Version, wanted: Version): void {
  if (found !== wanted) throw new FolkscopeError("CONFLICT", "The data set has changed.");
}

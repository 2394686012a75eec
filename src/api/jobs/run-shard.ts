import { FolkscopeError } from "../../basics/errors.ts";
import { rankingShard } from "../../compute/evaluation/rank-test-posts.ts";
import { RELEASE, toPieces } from "../../compute/serialize.ts";
import type { Services } from "../../compute/services.ts";
import type { ShardOperation } from "../../compute/shard-queue.ts";
import type { ShardInput, ShardKind } from "../../compute/shards.ts";
import { mixtureShard, stabilityShard } from "../../compute/trails/analysis-shards.ts";
import { rereadDataset, type Dataset } from "../../store/datasets.ts";
import type { Attempt } from "../../store/jobs/jobs.ts";
import { runAttempt } from "./run-attempt.ts";

const KINDS: readonly ShardKind<ShardInput, unknown>[] = [
  rankingShard,
  stabilityShard,
  mixtureShard,
];

/** Computes a shard and stores its result. If that fails, the job's own process does the work. */
export function runShard(
  services: Services,
  attempt: Attempt,
  { release, kind: name, input }: ShardOperation,
  stopping: AbortSignal,
): Promise<void> {
  return runAttempt(services, attempt, stopping, async (caller) => {
    const kind = KINDS.find((known) => known.name === name);
    try {
      if (!kind || release !== RELEASE)
        throw new Error(`A shard from Folkscope ${release} was left alone: this is ${RELEASE}.`);
      const latest = await rereadDataset(services.database.pool, input.dataset as Dataset);
      // Asking for the job's version lets this process use what it still has of it in memory.
      const dataset = { ...latest, version: input.dataset.version };
      const output = await kind.run({ ...services, ...caller }, dataset, input);
      return { status: "SUCCEEDED", result: Buffer.concat(toPieces(output)) };
    } catch (error) {
      if (!(error instanceof FolkscopeError)) services.reportFault(error);
      return { status: "FAILED" };
    }
  });
}

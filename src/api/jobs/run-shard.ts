import { FolkscopeError } from "../../basics/errors.ts";
import { rankingShard } from "../../compute/evaluation/rank-in-shards.ts";
import { RELEASE, toPieces } from "../../compute/plain-data.ts";
import type { Services } from "../../compute/services.ts";
import { Shards, type ShardKind, type ShardOperation } from "../../compute/shards.ts";
import { mixtureShard, stabilityShard } from "../../compute/trails/analysis-shards.ts";
import type { Attempt } from "../../store/jobs/jobs.ts";
import { runAttempt } from "./run-attempt.ts";

const KINDS: readonly ShardKind<unknown, unknown>[] = [rankingShard, stabilityShard, mixtureShard];

/** A shard that fails here is left to its job's own process. */
export function runShard(
  services: Services,
  attempt: Attempt,
  { release, kind: name, input }: ShardOperation,
  stopping: AbortSignal,
): Promise<void> {
  return runAttempt(services, attempt, stopping, async (caller) => {
    const shards = new Shards(services.database.pool, attempt.parentId as string);
    const kind = KINDS.find((known) => known.name === name);
    try {
      if (!kind || release !== RELEASE)
        throw new Error(`A shard from Folkscope ${release} was left alone: this is ${RELEASE}.`);
      const output = await kind.run({ ...services, ...caller, shards }, input);
      return { status: "SUCCEEDED", result: Buffer.concat(toPieces(output)) };
    } catch (error) {
      if (!(error instanceof FolkscopeError)) services.reportFault(error);
      return { status: "FAILED" };
    }
  });
}

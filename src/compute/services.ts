import { availableParallelism } from "node:os";
import { refuse } from "../basics/refuse.ts";
import { MACHINE_BYTES } from "../machine.ts";
import { Database } from "../store/database.ts";
import { Cache } from "./memory/cache.ts";
import { MEGABYTE } from "./memory/memory-budget.ts";
import type { ShardQueue } from "./shard-queue.ts";
import { Workers, type Caller } from "./workers.ts";

/** What all operations in a process share. */
export interface Services {
  readonly database: Database;
  readonly workers: Workers;
  readonly cache: Cache;
  /** Logs an unexpected error that no caller would see, such as one in the background. */
  readonly reportFault: (error: unknown) => void;
  /** Only in a server: the caller for work that goes on after its request. It cancels at shutdown. */
  readonly background?: Caller;
  /** Only in a job: the queue through which other processes take parts of its work. */
  readonly shards?: ShardQueue;
}

/** All that a computation needs: the process's services, and the caller who waits for it. */
export type ComputeContext = Services & Caller;

/** Opens the database that the environment names, runs `work`, and then closes everything. */
export async function withServices<T>(
  reporting: { log: (message: string) => void; reportFault: Services["reportFault"] },
  work: (services: Services) => Promise<T>,
): Promise<T> {
  const budget = (name: string, share: number): number =>
    MEGABYTE * setting(name, Math.ceil((share * MACHINE_BYTES) / MEGABYTE));
  const threads = setting("FOLKSCOPE_THREADS", availableParallelism());
  const workers = new Workers(threads, budget("FOLKSCOPE_WORK_MB", 1 / 2));
  const cache = new Cache(budget("FOLKSCOPE_CACHE_MB", 1 / 4), (bytes, isLargeEviction) =>
    workers.free(bytes, isLargeEviction),
  );
  const database = await Database.open({ url: process.env.DATABASE_URL, log: reporting.log });
  try {
    return await work({ database, workers, cache, reportFault: reporting.reportFault });
  } finally {
    await Promise.all([workers.close(), database.close()]);
  }
}

/** A positive whole number from the environment. */
export function setting(name: string, otherwise: number): number {
  const given = process.env[name];
  if (!given) return otherwise;
  if (/^[1-9]\d{0,8}$/.test(given)) return Number(given);
  refuse(`${name} must be a positive whole number, not "${given}".`);
}

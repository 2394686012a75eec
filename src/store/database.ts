import pLimit, { type LimitFunction } from "p-limit";
import type pg from "pg";
import type { Share } from "../basics/fair-shares.ts";
import type { PrismaClient } from "../generated/prisma/client.ts";
import { OpenDatabase, type DatabaseOptions } from "./open-database.ts";
import { hasPreparedTooMany } from "./prepared-statements.ts";
import { stopOnAbort } from "./stop-on-abort.ts";
import { transaction } from "./transaction.ts";

/** The job that an operation belongs to. */
export interface WritingJob {
  readonly id: string;
  /** Cancels even a short write. Outside a job, such a write finishes although its client has left. */
  readonly signal: AbortSignal;
  /** Notes in a write's own transaction that it has happened. It throws if the job may no longer write. */
  recordWrite(client: pg.ClientBase): Promise<void>;
}

/** On whose behalf the database is used. */
interface Use {
  /** Absent for the process's own work, and on the command line. */
  readonly share?: Share;
  readonly job?: WritingJob;
  /** The one transaction in which all reads run. */
  readonly pinned?: { readonly client: pg.PoolClient; readonly inTurn: LimitFunction };
}

/** A migrated PostgreSQL database, as one operation uses it. */
export class Database {
  readonly pool: pg.Pool;
  private readonly opened: OpenDatabase;
  private readonly use: Use;

  private constructor(opened: OpenDatabase, use: Use) {
    this.pool = opened.pool;
    this.opened = opened;
    this.use = use;
  }

  static async open(options: DatabaseOptions): Promise<Database> {
    return new Database(await OpenDatabase.open(options), {});
  }

  /** For a thread that opens connections of its own. */
  get connection(): pg.ClientConfig {
    return this.opened.connection;
  }

  /** The schema of graphile-worker's queue. Each installation in a database has its own. */
  get queueSchema(): string {
    const { schema } = this.opened;
    return schema === "public" ? "graphile_worker" : `graphile_worker_${schema}`;
  }

  get jobId(): string | undefined {
    return this.use.job?.id;
  }

  get isPinned(): boolean {
    return this.use.pinned !== undefined;
  }

  /** The statements that wait for a connection. */
  get waitingCount(): number {
    return this.pool.waitingCount + this.opened.shares.waitingCount;
  }

  for(use: Use): Database {
    return new Database(this.opened, { ...this.use, ...use });
  }

  prisma(): Promise<PrismaClient> {
    return this.opened.prisma();
  }

  close(): Promise<void> {
    return this.opened.close();
  }

  /** For a read whose cost a client decides. It waits for the client's turn, and stops with the signal. */
  read<T>(
    signal: AbortSignal | undefined,
    work: (client: pg.PoolClient) => Promise<T>,
  ): Promise<T> {
    const { pinned } = this.use;
    if (pinned) return pinned.inTurn(() => untilAborted(pinned.client, signal, work));
    return this.inTurn(signal, async () => {
      const client = await this.pool.connect();
      try {
        return await untilAborted(client, signal, work);
      } finally {
        client.release(signal?.aborted || hasPreparedTooMany(client));
      }
    });
  }

  /** Every `read` of the database that `work` is given sees the same version of the data. */
  atOneVersion<T>(signal: AbortSignal, work: (database: Database) => Promise<T>): Promise<T> {
    return this.inTurn(signal, async () => {
      const client = await this.pool.connect();
      try {
        await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
        return await work(this.for({ pinned: { client, inTurn: pLimit(1) } }));
      } finally {
        client.release(true);
      }
    });
  }

  /** The one transaction of a mutation. A job records it, and so never runs it again. */
  write<T>(
    work: (client: pg.PoolClient) => Promise<T>,
    signal: AbortSignal | undefined = this.use.job?.signal,
  ): Promise<T> {
    const recorded = async (client: pg.PoolClient): Promise<T> => {
      const result = await work(client);
      await this.use.job?.recordWrite(client);
      return result;
    };
    return this.inTurn(signal, () => transaction(this.pool, recorded, "BEGIN", signal));
  }

  private inTurn<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const { share } = this.use;
    return share ? this.opened.shares.run(share, signal, work) : work();
  }
}

async function untilAborted<T>(
  client: pg.PoolClient,
  signal: AbortSignal | undefined,
  work: (client: pg.PoolClient) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const endWatch = stopOnAbort(client, signal);
  try {
    return await work(client);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    endWatch();
  }
}

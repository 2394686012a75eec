import pg from "pg";
import { FolkscopeError } from "../basics/errors.ts";
import type { PrismaClient } from "../generated/prisma/client.ts";
import type { Log } from "./embedded/binaries.ts";
import { defaultHome, EmbeddedServer } from "./embedded/embedded-server.ts";
import { migrate } from "./migrate.ts";

export interface DatabaseOptions {
  /** A PostgreSQL server. Without one, the embedded server in `home` is used. */
  readonly url?: string;
  readonly home?: string;
  readonly log?: Log;
}

const MAX_CONNECTIONS = 16;

/** A migrated PostgreSQL database: a pool for SQL and COPY, and Prisma on the same pool. */
export class Database {
  readonly pool: pg.Pool;
  private readonly embedded: EmbeddedServer | undefined;
  private client: Promise<PrismaClient> | undefined;

  private constructor(connection: pg.ClientConfig, embedded?: EmbeddedServer) {
    this.embedded = embedded;
    this.pool = new pg.Pool({
      ...connection,
      application_name: "folkscope",
      max: MAX_CONNECTIONS,
      // Prepared statements live as long as their connection.
      idleTimeoutMillis: 600_000,
      // oxlint-disable-next-line no-misused-promises -- the pool awaits it, whatever its types say
      onConnect: (client) => client.query("SET TIME ZONE 'UTC'; SET jit = off"),
    });
    // A lost connection fails the query that is using it. Unheard, it would also end the process.
    this.pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  static async open({ url, home, log = () => {} }: DatabaseOptions): Promise<Database> {
    const embedded = url ? undefined : await EmbeddedServer.join(home ?? defaultHome(), log);
    const database = new Database(embedded?.connection ?? { connectionString: url }, embedded);
    try {
      await database.checkConnection();
      await migrate(database.pool);
      return database;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  /** Loaded on first use, since a short command would spend a third of its time loading it. */
  prisma(): Promise<PrismaClient> {
    return (this.client ??= Promise.all([
      import("../generated/prisma/client.ts"),
      import("@prisma/adapter-pg"),
    ]).then(
      ([{ PrismaClient }, { PrismaPg }]) => new PrismaClient({ adapter: new PrismaPg(this.pool) }),
    ));
  }

  async close(): Promise<void> {
    await (await this.client)?.$disconnect();
    await this.pool.end();
    await this.embedded?.leave();
  }

  private async checkConnection(): Promise<void> {
    const { rows } = await this.pool
      .query<{ server_encoding: string }>("SHOW server_encoding")
      .catch((cause: NodeJS.ErrnoException) => {
        const message = `Could not connect to PostgreSQL: ${cause.message || cause.code}.`;
        throw new FolkscopeError("UNAVAILABLE", message, { cause });
      });
    const encoding = rows[0].server_encoding;
    if (encoding !== "UTF8") {
      throw new FolkscopeError("UNAVAILABLE", `The database's encoding is ${encoding}, not UTF8.`);
    }
  }
}

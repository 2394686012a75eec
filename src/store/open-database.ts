import type pg from "pg";
import { FolkscopeError } from "../basics/errors.ts";
import { FairShares } from "../basics/fair-shares.ts";
import type { PrismaClient } from "../generated/prisma/client.ts";
import { createPool, MAX_CONNECTIONS } from "./connections.ts";
import type { Log } from "./embedded/binaries.ts";
import { defaultHome, EmbeddedServer } from "./embedded/embedded-server.ts";
import { migrate } from "./migrate.ts";
import { prismaOnPool } from "./prisma.ts";

export interface DatabaseOptions {
  /** A PostgreSQL server. Without one, the embedded server in `home` is used. */
  readonly url?: string;
  readonly home?: string;
  readonly log?: Log;
}

/**
 * Clients' operations cannot take these. The queue listens on two, and the rest serve probes, jobs
 * and lookups.
 */
const CONNECTIONS_FOR_THE_SERVER = 4;
const CONNECTIONS_PER_OPERATION = 3;

/** What a process has once of its database: a pool for SQL and COPY, and Prisma on the same pool. */
export class OpenDatabase {
  readonly pool: pg.Pool;
  readonly connection: pg.ClientConfig;
  /** The connections that clients' operations compete for. */
  readonly shares = new FairShares(
    MAX_CONNECTIONS - CONNECTIONS_FOR_THE_SERVER,
    CONNECTIONS_PER_OPERATION,
  );
  schema = "public";
  private readonly embedded: EmbeddedServer | undefined;
  private client: Promise<PrismaClient> | undefined;

  private constructor(connection: pg.ClientConfig, embedded?: EmbeddedServer) {
    this.embedded = embedded;
    this.connection = connection;
    this.pool = createPool(connection);
  }

  static async open({ url, home, log = () => {} }: DatabaseOptions): Promise<OpenDatabase> {
    if (url && !/^(postgres(ql)?:\/\/|socket:|\/)/.test(url)) {
      const message = "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE.";
      throw new FolkscopeError("BAD_USER_INPUT", message);
    }
    const embedded = url ? undefined : await EmbeddedServer.join(home ?? defaultHome(), log);
    const database = new OpenDatabase(
      embedded?.connection ?? { connectionString: forDriver(url as string) },
      embedded,
    );
    try {
      await database.checkConnection();
      await migrate(database.pool);
      return database;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  prisma(): Promise<PrismaClient> {
    return (this.client ??= prismaOnPool(this.pool, this.schema));
  }

  async close(): Promise<void> {
    await (await this.client)?.$disconnect();
    await this.pool.end();
    await this.embedded?.leave();
  }

  private async checkConnection(): Promise<void> {
    let found: pg.QueryResult<{ encoding: string; schema: string }>;
    try {
      found = await this.pool.query(
        "SELECT current_setting('server_encoding') AS encoding, current_schema() AS schema",
      );
    } catch (error) {
      throw notConnected(error as NodeJS.ErrnoException);
    }
    const [{ encoding, schema }] = found.rows;
    this.schema = schema;
    if (encoding === "UTF8") return;
    throw new FolkscopeError(
      "UNAVAILABLE",
      `The database's encoding is ${encoding}. Make one with ` +
        "`createdb --encoding=UTF8 --template=template0 NAME`.",
    );
  }
}

/**
 * To psql, `sslrootcert=system` asks for a check against the usual authorities. The driver takes it
 * for a file.
 */
function forDriver(url: string): string {
  const rest = url.replace(/(?<=[?&])sslrootcert=system(&|$)/, "");
  return rest === url ? url : `${rest}&sslmode=verify-full`;
}

function notConnected(cause: NodeJS.ErrnoException): FolkscopeError {
  // Unlike psql, the driver checks the certificate under every sslmode.
  const remedy = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(cause.code ?? "")
    ? " Name the certificate of the server's authority in DATABASE_URL, with sslrootcert=FILE."
    : "";
  const message = `Could not connect to PostgreSQL: ${cause.message || cause.code}.${remedy}`;
  return new FolkscopeError("UNAVAILABLE", message, { cause });
}

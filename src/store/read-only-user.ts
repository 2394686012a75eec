import { FolkscopeError } from "../basics/errors.ts";
import type { Database } from "./database.ts";
import { PARTITIONED_TABLES } from "./partitions/table-of.ts";
import { transaction } from "./transaction.ts";

export type Address = Readonly<Record<"host" | "port" | "user" | "database", string>>;

const READER = "folkscope_reader";

const VIEWS = ["users", "tags", "resources", "posts", "assignments", "pages", "requests"];

/** Not the visitors' digests and their key, nor jobs, files and download links, which hold secrets. */
const READABLE = [
  "datasets",
  ...PARTITIONED_TABLES.filter((table) => table !== "visitors"),
  ...VIEWS.map((name) => `named_${name}`),
];

/** Compiling a query over every data set's partitions takes far longer than running it. */
const GRANT = `GRANT SELECT ON ${READABLE.join(", ")} TO ${READER};
ALTER USER ${READER} SET jit = off`;

/** The address at which the embedded server lets a client read the data, and change nothing. */
export async function readOnlyAddress({ pool, connection }: Database): Promise<Address> {
  const { host, port, database, connectionString } = connection;
  if (connectionString !== undefined) {
    throw new FolkscopeError(
      "BAD_USER_INPUT",
      "DATABASE_URL names a server whose users are its administrator's to make. For one that only " +
        `reads, run this there, and connect as ${READER}:\n\n` +
        `CREATE USER ${READER} PASSWORD 'choose one';\n${GRANT};`,
    );
  }
  await transaction(pool, async (client) => {
    // Two processes that do this at once take turns.
    await client.query("LOCK _prisma_migrations");
    const { rowCount } = await client.query("SELECT FROM pg_roles WHERE rolname = $1", [READER]);
    if (rowCount === 0) await client.query(`CREATE USER ${READER}`);
    await client.query(GRANT);
  });
  return { host: String(host), port: String(port), user: READER, database: String(database) };
}

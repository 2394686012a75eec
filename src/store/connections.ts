import pg from "pg";

export const MAX_CONNECTIONS = 16;

/** What the code relies on, whatever a server's or a user's defaults are. */
const SESSION_SETTINGS = {
  // The driver and backups read values as text.
  TimeZone: "UTC",
  DateStyle: "ISO",
  extra_float_digits: 1,
  // A writer that has waited for a lock must see what the one before it wrote.
  default_transaction_isolation: "read committed",
  jit: "off",
  // An export waits for its reader inside a transaction, and an import for its file.
  idle_in_transaction_session_timeout: 0,
  // A machine that drops off the network would otherwise keep its locks for over two hours.
  tcp_keepalives_idle: 15,
  tcp_keepalives_interval: 5,
  tcp_keepalives_count: 5,
};

/** A later schema of the search path may hold another installation's tables. */
const FIRST_SCHEMA_ONLY =
  "SELECT set_config('search_path', quote_ident(name), false) FROM current_schema() name WHERE name IS NOT NULL";

const SET_UP = [
  ...Object.entries(SESSION_SETTINGS).map(([name, value]) => `SET ${name} = '${value}'`),
  FIRST_SCHEMA_ONLY,
].join("; ");

/** A lost connection fails the query that is using it. With no listener, it would also end the process. */
const ignore = (): void => {};

export function createPool(connection: pg.ClientConfig): pg.Pool {
  const pool = new pg.Pool({
    ...connection,
    application_name: "folkscope",
    max: MAX_CONNECTIONS,
    // Prepared statements live as long as their connection.
    idleTimeoutMillis: 600_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: SESSION_SETTINGS.tcp_keepalives_idle * 1000,
    // oxlint-disable-next-line no-misused-promises -- the pool awaits it, whatever its types say
    onConnect: (client) => client.query(SET_UP),
  });
  return pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

/** A connection like the pool's, for work that must not wait for one of those. The caller ends it. */
export async function connectBeside(pool: pg.Pool): Promise<pg.Client> {
  const client = new pg.Client(pool.options).on("error", ignore);
  await client.connect();
  await client.query(SET_UP);
  return client;
}

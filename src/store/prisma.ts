import type { SqlDriverAdapter, Transaction } from "@prisma/driver-adapter-utils";
import pg from "pg";
import type { PrismaClient } from "../generated/prisma/client.ts";

/** Loaded on first use, since a short command would spend a third of its time loading it. */
async function loadPrisma(): Promise<
  [typeof import("../generated/prisma/client.ts"), typeof import("@prisma/adapter-pg")]
> {
  return Promise.all([import("../generated/prisma/client.ts"), import("@prisma/adapter-pg")]);
}

/** Prisma ignores the search path, and would look in "public" unless it is given the schema. */
export async function prismaOnPool(pool: pg.Pool, schema: string): Promise<PrismaClient> {
  const [{ PrismaClient }, { PrismaPg }] = await loadPrisma();
  return new PrismaClient({ adapter: new PrismaPg(pool, { schema }) });
}

const byConnection = new WeakMap<pg.ClientBase, PrismaClient>();

/** Prisma inside the transaction that a connection is in, beside that transaction's SQL and COPY. */
export async function prismaIn(client: pg.ClientBase): Promise<PrismaClient> {
  const known = byConnection.get(client);
  if (known) return known;
  const [{ PrismaClient }, { PrismaPg }] = await loadPrisma();
  const { rows } = await client.query<{ schema: string }>("SELECT current_schema() AS schema");
  // The adapter takes only a pool. This one never connects, and passes every statement on.
  const pool = Object.assign(new pg.Pool(), { query: client.query.bind(client) });
  const adapter = new PrismaPg(pool, rows[0]);
  const prisma = new PrismaClient({
    adapter: {
      provider: adapter.provider,
      adapterName: adapter.adapterName,
      connect: async () => withoutOwnTransactions(await adapter.connect()),
    },
  });
  byConnection.set(client, prisma);
  return prisma;
}

/** Prisma wraps some calls in a transaction, whose commit would end the one that it runs in. */
function withoutOwnTransactions(adapter: SqlDriverAdapter): SqlDriverAdapter {
  const joined: Transaction = {
    provider: adapter.provider,
    adapterName: adapter.adapterName,
    // This tells Prisma to leave COMMIT and ROLLBACK to the two methods below.
    options: { usePhantomQuery: true },
    commit: async () => {},
    rollback: async () => {},
    queryRaw: (query) => adapter.queryRaw(query),
    executeRaw: (query) => adapter.executeRaw(query),
  };
  return Object.assign(adapter, { startTransaction: async () => joined });
}

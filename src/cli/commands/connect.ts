import { spawn } from "node:child_process";
import { once } from "node:events";
import { Command } from "commander";
import type { Address } from "../../store/read-only-user.ts";
import { say } from "../terminal.ts";
import { withContext } from "../with-context.ts";

export const command: Command = new Command("connect")
  .description("open a read-only connection for psql, pandas, DuckDB or Prisma Client")
  .argument("[program...]", "after --, a program to run with it; without one, its URL is printed")
  .action(async (program: string[]) => {
    const { readOnlyAddress } = await import("../../store/read-only-user.ts");
    await withContext(async ({ database, signal }) => {
      const address = await readOnlyAddress(database);
      if (program.length > 0) return runWith(address, program);
      process.stdout.write(`${urlOf(address)}\n`);
      say("The database stays open until you press Ctrl-C.");
      if (!signal.aborted) await once(signal, "abort");
    });
  });

function urlOf({ host, port, user, database }: Address): string {
  return `postgresql://${user}@/${database}?host=${encodeURIComponent(host)}&port=${port}`;
}

async function runWith(address: Address, [name, ...args]: string[]): Promise<void> {
  const env = {
    ...process.env,
    FOLKSCOPE_SQL_URL: urlOf(address),
    PGHOST: address.host,
    PGPORT: address.port,
    PGUSER: address.user,
    PGDATABASE: address.database,
    // Any such variables that the user has set are meant for other servers.
    PGSSLMODE: "disable",
    PGSSLNEGOTIATION: undefined,
    PGOPTIONS: undefined,
  };
  const child = spawn(name, args, { env, stdio: "inherit" });
  // Ctrl-C is left to the program that is started. In psql, for example, it only cancels a statement.
  for (const listener of process.listeners("SIGINT")) process.off("SIGINT", listener);
  process.on("SIGINT", () => {}).on("SIGTERM", () => child.kill());
  const [status] = (await once(child, "exit")) as [number | null];
  process.exitCode = status ?? 1;
}

import type { SharedOptions } from "graphile-worker";
import type { Services } from "../../compute/services.ts";

/** graphile-worker on the process's own pool, with only its errors reported. */
export async function queueOptions({ database, reportFault }: Services): Promise<SharedOptions> {
  const { Logger } = await import("graphile-worker");
  const logger = new Logger(() => (level, message) => {
    if ((level as string) === "error") reportFault(new Error(message));
  });
  return { pgPool: database.pool, schema: database.queueSchema, logger };
}

/** Makes the queue's tables, in case no server or worker has run on this database yet. */
export async function prepareQueue(services: Services): Promise<void> {
  const { runMigrations } = await import("graphile-worker");
  await runMigrations(await queueOptions(services));
}

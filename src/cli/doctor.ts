import { statfsSync } from "node:fs";
import type { Context } from "../api/context.ts";
import { FolkscopeError } from "../basics/errors.ts";
import type { Services } from "../compute/services.ts";
import { findFlaws } from "../store/checking/find-flaws.ts";
import { listDatasets } from "../store/datasets.ts";
import { defaultHome } from "../store/embedded/embedded-server.ts";
import { asOutage } from "../store/outage.ts";
import { inert } from "./terminal.ts";
import { withContext } from "./with-context.ts";

const GIGABYTE = 2 ** 30;

/** Prints a line for each thing that Folkscope needs, and fails if any is missing. */
export async function doctor(skipData: boolean): Promise<void> {
  const [major, minor] = process.versions.node.split(".").map(Number);
  report(
    "Node.js",
    process.versions.node,
    major * 100 + minor < 2019 && "Install Node.js 20.19 or later from nodejs.org.",
  );
  try {
    await withContext(async (context) => {
      await examine(context);
      if (!skipData) await examineData(context);
    });
  } catch (error) {
    if (!(error instanceof FolkscopeError) && !(error as NodeJS.ErrnoException).code) throw error;
    report("Database", "cannot be opened", (asOutage(error) ?? (error as Error)).message);
  }
}

async function examine({ database, workers, cache }: Services): Promise<void> {
  const { rows } = await database.pool.query<{
    version: string;
    datasets: number;
    size: string;
    mayCreate: boolean;
  }>(
    `SELECT current_setting('server_version') AS version, (SELECT count(*)::int FROM datasets) AS datasets,
       pg_size_pretty(pg_database_size(current_database())) AS size,
       has_database_privilege(current_database(), 'CREATE')
         AND has_database_privilege(current_database(), 'TEMPORARY') AS "mayCreate"`,
  );
  const [{ version, datasets, size, mayCreate }] = rows;
  const home = process.env.DATABASE_URL ? undefined : defaultHome();
  report("PostgreSQL", version, Number.parseInt(version) < 15 && "Use PostgreSQL 15 or later.");
  report(
    "Database",
    `${home ? `embedded in ${home}` : "from DATABASE_URL"}; ${datasets} data sets in ${size}`,
    !mayCreate &&
      "Jobs, restoring and deriving need GRANT CREATE, TEMPORARY ON DATABASE for this user.",
  );
  if (home) {
    const { bavail, bsize } = statfsSync(home);
    const free = (bavail * bsize) / GIGABYTE;
    report(
      "Disk",
      `${free.toFixed(1)} GB free`,
      free < 1 && "Free some space, or move FOLKSCOPE_HOME.",
    );
  }
  report(
    "Compute",
    `${workers.threads} threads a lane; a cache of ${(cache.budgetBytes / GIGABYTE).toFixed(1)} GB`,
    false,
  );
}

async function examineData({ database, signal }: Context): Promise<void> {
  for (const dataset of await listDatasets(database)) {
    const flaws = await findFlaws(database, dataset, signal);
    report(
      "Data",
      `"${dataset.name}": ${flaws.join("; ") || "references and counts are right"}`,
      flaws.length > 0 &&
        "Restore it from a backup, or import it anew. If no SQL of yours changed it, report this.",
      "broken",
    );
  }
}

function report(
  subject: string,
  finding: string,
  remedy: string | false,
  failure: string = "missing",
): void {
  const line = `${(remedy ? failure : "ok").padEnd(8)}${subject.padEnd(12)}${finding}`;
  process.stdout.write(`${inert(remedy ? `${line}\n${" ".repeat(20)}${remedy}` : line)}\n`);
  if (remedy) process.exitCode = 1;
}

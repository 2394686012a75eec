import type { Database } from "../database.ts";
import { isUuid } from "../uuid.ts";
import type { Job } from "./jobs.ts";

/** These can be large, so a response is read only when it is asked for. */
const BULKY = { operation: true, answers: true, response: true, result: true } as const;

export type JobSummary = Omit<Job, keyof typeof BULKY>;

export async function readJob(database: Database, id: string): Promise<JobSummary | null> {
  if (!isUuid(id)) return null;
  return (await database.prisma()).job.findUnique({ where: { id, parentId: null }, omit: BULKY });
}

/** The newest jobs that need none of the `lacking` scopes. */
export async function listJobs(
  database: Database,
  lacking: string[],
  first: number,
): Promise<JobSummary[]> {
  return (await database.prisma()).job.findMany({
    where: { parentId: null, NOT: { scopes: { hasSome: lacking } } },
    omit: BULKY,
    orderBy: { createdAt: "desc" },
    take: first,
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Resolvers, Scope } from "../../generated/graphql/index.ts";
import type { Job } from "../../store/jobs.ts";
import { isUuid } from "../../store/uuid.ts";
import { ALL_SCOPES, type Context } from "../context.ts";
import { requireScope } from "../limits/required-scopes.ts";
import { submitJob } from "./submit-job.ts";

/** A response can be large, so it is read only when it is asked for. */
export type JobSource = Omit<Job, "operation" | "response">;

const omit = { operation: true, response: true } as const;

const WATCH_MILLISECONDS = 250;

export const resolvers: Resolvers = {
  Query: {
    job: (_, { id }, context) => findJob(context, id),
    async jobs(_, { first }, { database, scopes }) {
      const lacking = [...ALL_SCOPES].filter((scope) => !scopes.has(scope));
      return (await database.prisma()).job.findMany({
        where: { NOT: { scopes: { hasSome: lacking } } },
        omit,
        orderBy: { createdAt: "desc" },
        take: first ?? 20,
      });
    },
  },

  Mutation: {
    async startJob(_, { query, variables }, context, { schema }) {
      return requireJob(context, await submitJob(context, schema, query, variables ?? {}));
    },
    async cancelJob(_, { id }, context) {
      await requireJob(context, id);
      await (
        await context.database.prisma()
      ).job.updateMany({
        where: { id, finishedAt: null },
        data: { status: "CANCELLED", step: null, operation: null, finishedAt: new Date() },
      });
      return requireJob(context, id);
    },
  },

  Subscription: {
    job: {
      subscribe: async (_, { id }, context) => watchJob(context, await requireJob(context, id)),
      resolve: (job: JobSource) => job,
    },
  },

  Job: {
    async response({ id, finishedAt }, _, { database }): Promise<unknown> {
      if (!finishedAt) return null;
      const job = await (
        await database.prisma()
      ).job.findUnique({ where: { id }, select: { response: true } });
      return JSON.parse(job?.response ?? "null");
    },
  },
};

async function findJob({ database, scopes }: Context, id: string): Promise<JobSource | null> {
  if (!isUuid(id)) return null;
  const job = await (await database.prisma()).job.findUnique({ where: { id }, omit });
  for (const scope of job?.scopes ?? []) requireScope(scopes, scope as Scope, "This job");
  return job;
}

async function requireJob(context: Context, id: string): Promise<JobSource> {
  const job = await findJob(context, id);
  if (!job) throw new FolkscopeError("NOT_FOUND", `There is no job ${JSON.stringify(id)}.`);
  return job;
}

/** Reads the job's row again and again, since another process may be the one that runs it. */
async function* watchJob(context: Context, first: JobSource): AsyncGenerator<JobSource> {
  let shown = first;
  yield shown;
  while (!shown.finishedAt && !context.signal.aborted) {
    await sleep(WATCH_MILLISECONDS);
    const job = await findJob(context, first.id);
    if (!job) return;
    if (job.status !== shown.status || job.step !== shown.step || job.progress !== shown.progress)
      yield (shown = job);
  }
}

import type { Resolvers } from "../../generated/graphql/index.ts";
import { listJobs } from "../../store/jobs/find-jobs.ts";
import { cancelJob } from "../../store/jobs/jobs.ts";
import { ALL_SCOPES } from "../context.ts";
import { findJob, requireJob, watchJob } from "./follow-job.ts";
import type { JobSource } from "./follow-job.ts";
import { responseOf } from "./job-response.ts";
import { submitJob } from "./submit-job.ts";

export const resolvers: Resolvers = {
  Query: {
    job: (_, { id }, context) => findJob(context, id),
    jobs(_, { first }, { database, scopes }) {
      const lacking = [...ALL_SCOPES].filter((scope) => !scopes.has(scope));
      return listJobs(database, lacking, first);
    },
  },

  Mutation: {
    async startJob(_, { query, variables }, context, { schema }) {
      return requireJob(context, await submitJob(context, schema, query, variables ?? {}));
    },
    async cancelJob(_, { id }, context) {
      await requireJob(context, id);
      await cancelJob(context.database.pool, id);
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
    response: ({ id, finishedAt }, _, context) => finishedAt && responseOf(context, id),
  },
};

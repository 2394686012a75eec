import { FolkscopeError } from "../../basics/errors.ts";
import { refuseUnless, requireCount } from "../../basics/refuse.ts";
import { decodeRunsTask, type StoredMeans } from "../../compute/evaluation/report-tasks.ts";
import { runTask } from "../../compute/task.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { titleOfLabel } from "../../reports/evaluation/method-titles.ts";
import { datasetNamed } from "../../store/datasets.ts";
import {
  deleteRun,
  listRuns,
  readFindings,
  type EvaluationRun,
} from "../../store/results/evaluation-runs.ts";
import type { Context } from "../context.ts";
import { requireAtMost } from "../limits/limits.ts";
import { requireOffset } from "./arguments.ts";
import type { FindingsSource } from "./findings.ts";

export type RunSource = EvaluationRun;
export type StoredResultSource = StoredMeans;

/** All pairs are tested, so the time grows with the square of this. */
const MAX_COMPARED_METHODS = 64;

export const resolvers: Resolvers = {
  Dataset: {
    runs(dataset, page, { database }) {
      requireOffset(page.offset);
      return listRuns(database, dataset, page);
    },
    run: async (dataset, { id }, { database }) =>
      (await listRuns(database, dataset, { ids: [id] })).at(0),
    async compareRuns(dataset, args, context) {
      const ids = [...new Set(args.ids)];
      refuseUnless(ids.length > 0, "Name at least one run.");
      requireAtMost("The number of runs", ids.length, MAX_COMPARED_METHODS);
      const found = await listRuns(context.database, dataset, { ids });
      const runs = ids.map((id) => {
        const run = found.find((one) => one.id === id);
        if (run) return run;
        throw new FolkscopeError("NOT_FOUND", `"${dataset.name}" has no run ${id}.`);
      });
      requireComparable(runs);
      return findingsOf(context, runs);
    },
  },
  Mutation: {
    async deleteRun(_, { dataset, id }, { database }) {
      await deleteRun(database, await datasetNamed(database.pool, dataset), id);
      return id;
    },
  },
  Run: {
    results: resultsOf,
    findings: (run, _, context) => (run.testSetDigest === null ? null : findingsOf(context, [run])),
  },
  StoredResult: {
    method: ({ method, label }) => method ?? label,
    title: ({ method, label }) => titleOfLabel(method ?? label),
    metrics({ curve }, { k }) {
      refuseUnless(
        k >= 1 && k <= curve.length,
        `A run's means go from k = 1 to ${curve.length}, not to ${k}.`,
      );
      return curve[k - 1];
    },
  },
};

function resultsOf({ results }: EvaluationRun): StoredMeans[] {
  return JSON.parse(results) as StoredMeans[];
}

function requireComparable(runs: readonly EvaluationRun[]): void {
  const old = runs.find(({ testSetDigest }) => testSetDigest === null);
  if (old) {
    const message = `Run ${old.id} is from a release that stored only means. Repeat it to get intervals and tests.`;
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  const other = runs.find(({ testSetDigest }) => testSetDigest !== runs[0].testSetDigest);
  if (other) {
    const message =
      `Runs ${runs[0].id} and ${other.id} were scored on different test posts, so their figures ` +
      "cannot be compared. Evaluate their recommenders in one run.";
    throw new FolkscopeError("CONFLICT", message);
  }
  const methods = runs.flatMap((run) => [...new Set(resultsOf(run).map(({ method }) => method))]);
  requireAtMost("The number of recommenders in the runs", methods.length, MAX_COMPARED_METHODS);
}

async function findingsOf(
  context: Context,
  runs: readonly EvaluationRun[],
): Promise<FindingsSource> {
  const stored = [];
  for (const run of runs)
    stored.push({ id: run.id, bytes: await readFindings(context.database, run, context.signal) });
  const findings = await runTask(context, decodeRunsTask, stored);
  return {
    findings,
    async upTo(k) {
      requireCount("k", k);
      refuseUnless(
        k <= findings.depth,
        `The run made lists of ${findings.depth} tags, so k cannot be ${k}. Run it with a larger depth.`,
      );
      return findings;
    },
  };
}

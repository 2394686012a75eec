import { simulatedDataset } from "../support/datasets.ts";
import { requestsPerSecond } from "./load.ts";
import { DIALECTS, sampleArguments } from "./workloads.ts";

const CLIENTS = 16;
const [WARM_UP_SECONDS, SECONDS] = [5, 2];

/** The shortcuts of reading, in milliseconds for each of 16 clients' requests at paper size. */
export function servingShortcuts(bench) {
  let samples;
  const measureOf = (workload) => async (env) => {
    const dataset = await simulatedDataset(bench, "paper");
    const found = "SELECT id FROM datasets WHERE name = $1";
    const [{ id }] = (await bench.database.pool.query(found, [dataset])).rows;
    samples ??= await sampleArguments(bench.database, id);
    const [query, all] = [DIALECTS.Folkscope(dataset)[workload], samples[workload]];
    let sent = 0;
    const nextBody = () => JSON.stringify({ query, variables: all[sent++ % all.length] });
    const { result } = await bench.withServer(async ({ origin }) => {
      await requestsPerSecond(origin, nextBody, CLIENTS, WARM_UP_SECONDS);
      return requestsPerSecond(origin, nextBody, CLIENTS, SECONDS);
    }, env);
    return 1000 / result;
  };
  const rows = [
    ["Reads: names from the snapshot", "nested list", "!memory && snapshotAtHand(", "false && ("],
    ["Reads: counts from the snapshot", "lookup", "survey?.hasSpam === false", "survey?.never"],
    ["Reads: titles from the snapshot", "nested list", "title.length < MAX_TEXT_LENGTH", "false"],
    ["Reads: ids bounded by time", "list by tag and time", "survey && period &&", "false &&"],
    ["Reads: compiled queries", "nested list", "BEFORE_COMPILING = 8", "BEFORE_COMPILING = 0"],
    ["Reads: no Apollo pipeline", "lookup", "await answerDirectly(", "false && ("],
    ["Reads: one version check for all", "lookup", "found = waiting.get(name)", "found"],
  ];
  return rows.map(([shortcut, work, ...off]) => ({
    shortcut,
    work,
    off,
    measure: measureOf(work),
  }));
}

// Runs some of the built tasks on simulated data, in a process of its own. It prints, as JSON, by how
// much each made the resident memory grow at its peak, beside the task's own estimate.
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import "../../dist/compute/evaluation/current-test-set.js";
import "../../dist/compute/evaluation/predict.js";
import { definedTasks } from "../../dist/compute/task.js";
import "../../dist/compute/trails/index-tasks.js";
import { emptyRankings, questionsOf } from "../../dist/evaluation/rankings.js";
import * as library from "../../dist/index.js";
import { specOf } from "../../dist/recommenders/registry.js";
import { parseExpression } from "../../dist/trails/hypotheses/parse-hypothesis.js";

const peaks = {};

async function measure(label, name, input) {
  const task = definedTasks.get(name);
  // Arrays are freed in the background, and freeing earlier ones would hide this task's growth.
  for (let round = 0; round < 3; round++) await sleep(20, globalThis.gc());
  // Linux then forgets the peak so far.
  writeFileSync("/proc/self/clear_refs", "5");
  const before = process.memoryUsage.rss();
  const output = task.run(input, () => {});
  const peak = 1024 * /VmHWM:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
  peaks[label] = { real: (peak - before) / 2 ** 20, estimate: task.memory(input).bytes / 2 ** 20 };
  return output;
}

const size = library.scaledSimulation(library.POST_PRESETS.paper, 0.25);
const posts = library.buildFolksonomy(library.simulatePosts(size));
const log = {
  ...library.LOG_PRESETS.demo,
  transitions: Math.round(size.posts / 4),
  states: Math.round(size.posts / 10),
};
const requests = [...library.simulateLog(posts, log)];
const { folksonomy, navigation } = library.buildNavigation(posts, { requests });
const { data } = folksonomy;

await measure("splitting", "evaluation split", { data, protocol: { core: 2 } });
const testSet = library.testSetOf(folksonomy);
for (const algorithm of ["CF", "FOLKRANK"]) {
  await measure(`ranking with ${algorithm}`, "evaluation prediction", {
    training: testSet.training,
    spec: specOf({ algorithm }),
    models: {},
    questions: questionsOf(testSet, 0, 20),
    rankings: emptyRankings(20, 10),
    next: new Int32Array(1),
  });
}

const snapshot = { key: "1@1", version: 1, data };
const settings = library.trailSettings();
const trails = await measure("finding trails", "find trails", { snapshot, navigation, settings });
for (const name of ["page vectors", "folk graph"]) {
  const input = { snapshot, trails, indexes: [], name, expression: parseExpression("folk") };
  await measure(name, "an index of the states", input);
}
await measure("stand-in vectors", "page vectors", { snapshot, trails });
console.log(JSON.stringify(peaks));

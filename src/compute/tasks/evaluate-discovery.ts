import {
  evaluateDiscovery,
  type DiscoveryEvaluation,
  type DiscoveryExperiment,
} from "../../evaluation/discovery.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

export const runDiscoveryExperiment: Task<
  { snapshot: Snapshot; experiment: DiscoveryExperiment },
  DiscoveryEvaluation
> = defineTask({
  module: import.meta.url,
  name: "evaluate discovery",
  lane: "heavy",
  run: ({ snapshot, experiment }, progress) =>
    evaluateDiscovery(folksonomyOf(snapshot), experiment, progress),
});

import type { Protocol } from "../../evaluation/protocol.ts";
import { testSetOf, validationSetOf, type TestSet } from "../../evaluation/test-set.ts";
import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import { splitDemand } from "../memory/demands.ts";
import type { Services } from "../services.ts";
import type { DatasetVersion } from "../shards.ts";
import type { Snapshot } from "../snapshot.ts";
import { defineTask } from "../task.ts";
import type { Caller } from "../workers.ts";

/** Says which test set is meant, so that another process can make the same one. */
export interface TestSetId {
  readonly dataset: DatasetVersion;
  readonly protocol: Protocol;
  /** Whether it is the split inside the training posts, on which settings are chosen. */
  readonly isValidation: boolean;
}

export interface IdentifiedTestSet extends TestSet {
  readonly id: TestSetId;
  /** The start of the cache key of every model and list that is made from it. */
  readonly key: string;
}

const splitTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation split",
  demand: ({ data }) => splitDemand(data),
  run: ({ data, protocol }: { data: FolksonomyData; protocol: Protocol }): TestSet =>
    testSetOf(new Folksonomy(data), protocol),
});

const validationSplitTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation validation split",
  demand: ({ testSet }) => splitDemand(testSet.training),
  run: ({ testSet, protocol }: { testSet: TestSet; protocol: Protocol }): TestSet =>
    validationSetOf(testSet, protocol),
});

export function currentTestSet(
  context: Services & Caller,
  snapshot: Snapshot,
  protocol: Protocol,
  isValidation: boolean = false,
): Promise<TestSet> {
  const { cache, workers } = context;
  return cache.remember(keyOf(snapshot, protocol, isValidation), context, async (caller) => {
    if (!isValidation) return workers.run(splitTask, { data: snapshot.data, protocol }, caller);
    const testSet = await currentTestSet({ ...context, ...caller }, snapshot, protocol);
    return workers.run(validationSplitTask, { testSet, protocol }, caller);
  });
}

export async function testSetWithId(
  context: Services & Caller,
  snapshot: Snapshot,
  id: TestSetId,
): Promise<IdentifiedTestSet> {
  const testSet = await currentTestSet(context, snapshot, id.protocol, id.isValidation);
  return { ...testSet, id, key: keyOf(snapshot, id.protocol, id.isValidation) };
}

function keyOf(snapshot: Snapshot, protocol: Protocol, isValidation: boolean): string {
  return `${snapshot.key} ${isValidation ? "validation" : "evaluation"} ${JSON.stringify(protocol)}`;
}

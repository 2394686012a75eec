import type { Protocol } from "../../evaluation/protocol.ts";
import { testSetOf, validationSetOf, type TestSet } from "../../evaluation/test-set.ts";
import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import type { Dataset } from "../../store/datasets.ts";
import { currentSnapshot } from "../current-snapshot.ts";
import { splitMemory } from "../memory/estimates.ts";
import type { ComputeContext } from "../services.ts";
import type { DatasetVersion } from "../shards.ts";
import type { Snapshot } from "../snapshot.ts";
import { cachedTask, defineTask } from "../task.ts";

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
  memory: ({ data }) => splitMemory(data),
  run: ({ data, protocol }: { data: FolksonomyData; protocol: Protocol }): TestSet =>
    testSetOf(new Folksonomy(data), protocol),
});

const validationSplitTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation validation split",
  memory: ({ testSet }) => splitMemory(testSet.training),
  run: ({ testSet, protocol }: { testSet: TestSet; protocol: Protocol }): TestSet =>
    validationSetOf(testSet, protocol),
});

export async function currentTestSet(
  context: ComputeContext,
  dataset: Dataset,
  protocol: Protocol,
  isValidation: boolean = false,
): Promise<TestSet> {
  const snapshot = await currentSnapshot(context, dataset);
  return splitSnapshot(context, { dataset, snapshot, protocol, isValidation });
}

/** Splits a snapshot's posts, or finds the split in the cache. */
export async function splitSnapshot(
  context: ComputeContext,
  wanted: TestSetId & { readonly snapshot: Snapshot },
): Promise<IdentifiedTestSet> {
  const { dataset, snapshot, protocol, isValidation } = wanted;
  const key = `${snapshot.key} ${isValidation ? "validation" : "evaluation"} ${JSON.stringify(protocol)}`;
  const outer = isValidation && (await splitSnapshot(context, { ...wanted, isValidation: false }));
  const testSet = await (outer
    ? cachedTask(context, key, validationSplitTask, { testSet: outer, protocol })
    : cachedTask(context, key, splitTask, { data: snapshot.data, protocol }));
  const splitAt = { id: dataset.id, name: dataset.name, version: snapshot.version };
  return { ...testSet, key, id: { dataset: splitAt, protocol, isValidation } };
}

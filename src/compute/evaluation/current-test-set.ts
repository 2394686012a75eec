import type { Protocol } from "../../evaluation/protocol.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import type { Services } from "../services.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Caller } from "../workers.ts";
import { splitTask, validationSplitTask } from "./tasks.ts";

export function keyOfTestSet(snapshot: Snapshot, protocol: Protocol): string {
  return `${snapshot.key} evaluation ${JSON.stringify(protocol)}`;
}

export function currentTestSet(
  context: Services & Caller,
  snapshot: Snapshot,
  protocol: Protocol,
): Promise<TestSet> {
  return context.cache.remember(keyOfTestSet(snapshot, protocol), context, (caller) =>
    context.workers.run(splitTask, { data: snapshot.data, protocol }, caller),
  );
}

export function currentValidationSet(
  context: Services & Caller,
  snapshot: Snapshot,
  protocol: Protocol,
): Promise<TestSet> {
  const key = `${keyOfTestSet(snapshot, protocol)} validation`;
  return context.cache.remember(key, context, async (caller) => {
    const testSet = await currentTestSet({ ...context, ...caller }, snapshot, protocol);
    return context.workers.run(validationSplitTask, { testSet, protocol }, caller);
  });
}

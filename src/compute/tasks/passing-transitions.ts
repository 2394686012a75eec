import { sharedCopy } from "../../basics/shared-arrays.ts";
import { transitionTest } from "../../trails/transition-filter.ts";
import { folksonomyOf } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";
import type { SubsetInput } from "../trails/subset-tasks.ts";

export const passingTransitions: Task<SubsetInput, Int32Array> = defineTask({
  module: import.meta.url,
  name: "passing transitions",
  lane: "heavy",
  run(input) {
    const passes = transitionTest(
      { ...input, folksonomy: folksonomyOf(input.snapshot) },
      input.filter,
    );
    const all = input.trails.transitions.link.map((_, transition) => transition);
    return sharedCopy(Int32Array, all.filter(passes));
  },
});

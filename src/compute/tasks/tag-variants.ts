import { countsOf } from "../../folksonomy/counts.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import {
  listVariants,
  type VariantPage,
  type VariantQuery,
} from "../../folksonomy/variants/list-variants.ts";
import { variantFinderBytes } from "../../folksonomy/variants/tag-variants.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

/** One page for each query. The thread keeps its index of the tags for the next task. */
export const findTagVariants: Task<
  { snapshot: Snapshot; queries: readonly VariantQuery[] },
  VariantPage[]
> = defineTask({
  module: import.meta.url,
  name: "find tag variants",
  lane: "heavy",
  memory: ({ snapshot }) => ({
    work: "Comparing the tags",
    bytes: variantFinderBytes(countsOf(new Folksonomy(snapshot.data))),
  }),
  run: ({ snapshot, queries }, progress) =>
    queries.map((query) => listVariants(folksonomyOf(snapshot), query, progress)),
});

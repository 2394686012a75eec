import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { keepPosts, type PostKeys } from "../../folksonomy/keep-posts.ts";
import { reuseByContext } from "../../folksonomy/reuse-by-context.ts";
import type { ReuseCurve } from "../../folksonomy/reuse-curve.ts";
import { topTagPairs, type TagPair, type TagPairSettings } from "../../folksonomy/tag-pairs.ts";
import { tagReuse, type TagReuse } from "../../folksonomy/tag-reuse.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

/** A snapshot's posts, or only some of them. */
export interface PostSelection {
  readonly snapshot: Snapshot;
  readonly only?: PostKeys;
}

export const findTagPairs: Task<PostSelection & TagPairSettings, TagPair[]> = defineTask({
  module: import.meta.url,
  name: "find tag pairs",
  lane: "heavy",
  run: (input) => topTagPairs(selected(input), input),
});

export const measureTagReuse: Task<PostSelection, TagReuse> = defineTask({
  module: import.meta.url,
  name: "measure tag reuse",
  lane: "heavy",
  run: (input) => tagReuse(selected(input)),
});

export const measureReuseByContext: Task<PostSelection, ReuseCurve> = defineTask({
  module: import.meta.url,
  name: "measure reuse by context",
  lane: "heavy",
  run: (input) => reuseByContext(selected(input)),
});

function selected({ snapshot, only }: PostSelection): Folksonomy {
  return only ? keepPosts(folksonomyOf(snapshot), only) : folksonomyOf(snapshot);
}

import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import { pCore } from "../../folksonomy/p-core.ts";
import { selectPosts } from "../../folksonomy/select-posts.ts";
import type { Survivors } from "../../store/deriving/derive-dataset.ts";
import { defineTask, type Task } from "../task.ts";

interface Input {
  readonly data: FolksonomyData;
  /** For each post: 1 if it takes part. */
  readonly isChosen: Int32Array;
  readonly p: number;
}

export const coreSurvivors: Task<Input, Survivors> = defineTask({
  module: import.meta.url,
  name: "core survivors",
  lane: "heavy",
  run({ data, isChosen, p }) {
    const chosen = selectPosts(new Folksonomy(data), (post) => isChosen[post] === 1);
    const { user, resource, tags } = pCore(chosen, p).posts;
    const distinct = (ids: Int32Array): number[] => [...new Set(ids)];
    return { users: distinct(user), resources: distinct(resource), tags: distinct(tags.values) };
  },
});

import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { cooccurringTags } from "../../folksonomy/related-tags.ts";
import { tagCloud, type TagCount } from "../../folksonomy/tag-cloud.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

const LISTS = {
  "cloud of user": (folksonomy, user) => tagCloud(folksonomy, folksonomy.postsOfUser(user)),
  "cloud of resource": (folksonomy, resource) =>
    tagCloud(folksonomy, folksonomy.postsOfResource(resource)),
  "related to tag": (folksonomy, tag) =>
    tag < folksonomy.tags.size ? cooccurringTags(folksonomy, tag) : [],
} satisfies Record<string, (folksonomy: Folksonomy, id: number) => TagCount[]>;

export type TagListKind = keyof typeof LISTS;
export type ListedTag<Kind extends TagListKind = TagListKind> = ReturnType<
  (typeof LISTS)[Kind]
>[number] & { readonly name: string };

interface TagListsInput {
  readonly snapshot: Snapshot;
  readonly kind: TagListKind;
  readonly ids: readonly number[];
  readonly first: number;
}

/** For each id, the first entries of its tag cloud or of its related tags. */
export const listTags: Task<TagListsInput, ListedTag[][]> = defineTask({
  module: import.meta.url,
  name: "list tags",
  lane: "quick",
  run({ snapshot, kind, ids, first }) {
    const folksonomy = folksonomyOf(snapshot);
    return ids.map((id) =>
      LISTS[kind](folksonomy, id)
        .slice(0, first)
        .map((entry) => ({ ...entry, name: folksonomy.tags.nameOf(entry.tag) })),
    );
  },
});

import {
  resourcesForUser,
  similarResources,
  topicsForUser,
  usersForUser,
  type DiscoveryRequest,
} from "../../recommenders/discovery/discover.ts";
import type { Scored } from "../../recommenders/discovery/network.ts";
import { leadingTags } from "../../recommenders/discovery/topic-lists.ts";
import type { TopicModel } from "../../recommenders/topics/topic-model.ts";
import { keptInThread } from "../memory/thread-cache.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

/** A topic model, with the posts that it is used on. */
export interface PreparedTopics {
  readonly snapshot: Snapshot;
  readonly key: string;
  readonly version: number;
  readonly model: TopicModel;
}

const LISTS = { resourcesForUser, similarResources, usersForUser };
export type ListName = keyof typeof LISTS;

export const discoverList: Task<
  { snapshot: Snapshot; list: ListName; request: DiscoveryRequest },
  Scored[]
> = defineTask({
  module: import.meta.url,
  name: "recommend resources or users",
  lane: "quick",
  run: ({ snapshot, list, request }) => LISTS[list](folksonomyOf(snapshot), request),
});

export const discoverTopics: Task<PreparedTopics & { request: DiscoveryRequest }, Scored[]> =
  defineTask({
    module: import.meta.url,
    name: "recommend topics",
    lane: "quick",
    run: ({ snapshot, model, request }) => topicsForUser(folksonomyOf(snapshot), request, model),
  });

export const listLeadingTags: Task<PreparedTopics & { topic: number; first: number }, Scored[]> =
  defineTask({
    module: import.meta.url,
    name: "list a topic's tags",
    lane: "quick",
    run({ snapshot, key, model, topic, first }) {
      const kept = keptInThread(key, () => model);
      return leadingTags(folksonomyOf(snapshot), kept, topic, first);
    },
  });

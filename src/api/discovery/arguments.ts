import type { Snapshot } from "../../compute/snapshot.ts";
import { Names } from "../../folksonomy/names.ts";
import { normalizeName } from "../../folksonomy/normalize-name.ts";
import type { DatasetRecommendUsersArgs, TopicModelInput } from "../../generated/graphql/index.ts";
import { defaultTime } from "../../recommenders/answer-query.ts";
import { discoveryDecay, type DiscoveryRequest } from "../../recommenders/discovery/discover.ts";
import { LISTED_TOPICS } from "../../recommenders/discovery/topic-lists.ts";
import { resolveSettings } from "../../recommenders/settings.ts";
import { resourceTopics } from "../../recommenders/topics/topic-trainers.ts";
import { requireAtMost } from "../limits/limits.ts";

export type ListArguments = Omit<DatasetRecommendUsersArgs, "user"> &
  ({ readonly user: string } | { readonly resource: string });

const MAX_LIST_LENGTH = 1000;

export function listLength(given: number): number {
  requireAtMost("The length of a list", given, MAX_LIST_LENGTH);
  return given;
}

export function decayOf(decay: number | null | undefined): number {
  return resolveSettings({ name: "COGNITIVE", settings: { decay: discoveryDecay } }, { decay })
    .decay;
}

export function topicSettingsOf(given?: TopicModelInput | null): { topics: number; seed: number } {
  const { topics, seed } = resolveSettings(
    { name: "a topic model", settings: resourceTopics.settings },
    { ...given, topics: given?.topics ?? LISTED_TOPICS },
  );
  return { topics, seed };
}

/** Checks the arguments at once, and gives the request as soon as there is a snapshot. */
export function requestOf(args: ListArguments): (snapshot: Snapshot) => DiscoveryRequest {
  const [first, decay] = [listLength(args.first), decayOf(args.decay)];
  return ({ data: { vocabulary, index } }) => ({
    subject:
      "user" in args
        ? new Names(vocabulary.users).idOf(normalizeName(args.user))
        : new Names(vocabulary.resources).idOf(normalizeName(args.resource)),
    method: args.method,
    time: defaultTime(index.latestTime, Date.now() / 1000),
    decay,
    first,
  });
}

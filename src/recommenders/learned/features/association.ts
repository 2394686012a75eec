import type { Column } from "../candidates.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import { relative, type FeatureGroup } from "./feature.ts";
import { spellingLikeness } from "./spelling-likeness.ts";

/** Co-occurrence: how the tag goes with those of the resource and of the user. */
export const ASSOCIATION: FeatureGroup = {
  name: "association",
  source: "ASSOCIATION",
  features: {
    besideResourceTags: [
      "How often the tag shares a post with the resource's tags",
      ({ candidates, signals }) => candidates.read(signals.besideResourceTags),
    ],
    afterResourceTags: [
      "How often one user gives the tag where another gave the resource's tags",
      ({ candidates, signals }) => candidates.read(signals.afterResourceTags),
    ],
    relativeAfterResourceTags: [
      "That rate, relative to the best tag's",
      ({ candidates, signals }) => relative(candidates.read(signals.afterResourceTags)),
    ],
    lift: [
      "Both rates, relative to the tag's popularity",
      ({ candidates, signals, folksonomy }) =>
        candidates.map(
          (tag) =>
            ((signals.besideResourceTags.values[tag] + signals.afterResourceTags.values[tag]) *
              folksonomy.postCount) /
            (folksonomy.tagCounts[tag] + 5),
        ),
    ],
    besideUserTags: [
      "How often the tag shares a post with the user's tags",
      ({ candidates, signals }) => candidates.read(signals.besideUserTags),
    ],
    afterUserTags: [
      "How often one user gives the tag where another gave this user's tags",
      ({ candidates, signals }) => candidates.read(signals.afterUserTags),
    ],
    fit: ["How like the resource is to those that get the tag", fit],
    relativeFit: ["That likeness, relative to the best tag's", (inputs) => relative(fit(inputs))],
    companionsFitResource: [
      "How well the tag's usual companions suit the resource",
      ({ candidates, signals, statistics }) =>
        candidates.map((tag) => signals.theme.cosineOfRow(statistics.inSamePost, tag)),
    ],
    companionsFitUser: [
      "How well the tag's usual companions suit the user",
      ({ candidates, signals, statistics }) =>
        candidates.map((tag) => signals.userProfile.cosineOfRow(statistics.inSamePost, tag)),
    ],
    spelledLikeResourceTags: [
      "How much of the tag's spelling the resource's other tags share",
      (inputs) => spellingLikeness(inputs, inputs.signals.imitation),
    ],
    spelledLikeUserTags: [
      "How much of the tag's spelling the user's other tags share",
      (inputs) => spellingLikeness(inputs, inputs.signals.baseLevel),
    ],
  },
};

function fit({ candidates, signals, statistics }: FeatureInputs): Column {
  return candidates.map((tag) => signals.theme.cosineOfRow(statistics.fromOtherUsers, tag));
}

import { weightInRow } from "../../top-tag-rows.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import type { FeatureGroup } from "./feature.ts";

/** What kind of tag it is, whoever asks. */
export const POPULARITY: FeatureGroup = {
  name: "popularity",
  source: "POPULARITY",
  features: {
    popularity: [
      "MP: the number of posts with the tag",
      ({ candidates, folksonomy }) => candidates.map((tag) => folksonomy.tagCounts[tag]),
    ],
    tagUsers: [
      "How many users have used the tag",
      (inputs) => inputs.candidates.map((tag) => usersOf(inputs, tag)),
    ],
    usesPerUser: [
      "The tag's posts for each of its users",
      (inputs) =>
        inputs.candidates.map((tag) => inputs.folksonomy.tagCounts[tag] / usersOf(inputs, tag)),
    ],
    usualForUser: [
      "How widely the tag is used, relative to the user's own tags",
      (inputs) => {
        const {
          candidates,
          signals: { baseLevel },
        } = inputs;
        const usual = candidates.tags.reduce(
          (sum, tag) => sum + baseLevel.values[tag] * Math.log(usersOf(inputs, tag)),
          0,
        );
        return candidates.map((tag) => Math.log(usersOf(inputs, tag)) - usual);
      },
    ],
    stickiness: [
      "How often the tag stays on in its user's next post",
      ({ candidates, statistics }) =>
        candidates.map((tag) => statistics.usage.stickiness[tag] ?? 0),
    ],
    consensus: [
      "How often two users agree on the tag for a resource",
      ({ candidates, statistics }) =>
        candidates.map((tag) => weightInRow(statistics.fromOtherUsers, tag, tag)),
    ],
  },
};

/** A tag that is newer than the statistics has at least one. */
function usersOf({ statistics }: FeatureInputs, tag: number): number {
  return statistics.usage.users[tag] || 1;
}

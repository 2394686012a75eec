import { relative, type FeatureGroup } from "./feature.ts";

/** Sums and products of the user's side and the resource's, which trees are slow to find. */
export const MIXTURES: FeatureGroup = {
  name: "mixtures",
  source: "ACTIVATION",
  features: {
    memoryPlusImitation: [
      "BLL_C: the sum of BLL and MP_R",
      ({ candidates, signals }) =>
        candidates.map((tag) => signals.baseLevel.values[tag] + signals.imitation.values[tag]),
    ],
    memoryTimesImitation: [
      "How well the tag suits both the user and the resource, relative to the best",
      ({ candidates, signals: { imitation, afterResourceTags, frequency, baseLevel } }) =>
        relative(
          candidates.map(
            (tag) =>
              (imitation.values[tag] + 0.3 * afterResourceTags.values[tag] + 0.002) *
              Math.sqrt(frequency.values[tag] + baseLevel.values[tag] + 0.001),
          ),
        ),
    ],
    habitTimesFit: [
      "The user's habit of the tag, times how well it fits the resource",
      ({ candidates, own, signals, statistics }) => {
        const habits = own.share(({ postsAgo }) => 1 / Math.sqrt(postsAgo + 2), 0.5);
        return candidates.map(
          (tag, index) =>
            habits[index] &&
            habits[index] * signals.theme.cosineOfRow(statistics.fromOtherUsers, tag) ** 2,
        );
      },
    ],
    unprompted: [
      "How often the user uses the tag where nobody else did",
      ({ pastResources, uptake }) =>
        pastResources
          .sum(() => 1)
          .map(
            (uses, index) =>
              (uses - uptake.taken[index]) /
              (pastResources.voters.length - uptake.chances[index] + 1),
          ),
    ],
    latelyUnprompted: [
      "How often the user has lately done so",
      ({ pastResources, uptake }) =>
        pastResources
          .sum((_, postsAgo) => 1 / (1 + postsAgo))
          .map((uses, index) => uses - uptake.takenLately[index]),
    ],
  },
};

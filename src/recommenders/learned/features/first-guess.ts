import type { FeatureGroup } from "./feature.ts";

/** Where the trees start from, so that a small data set, which moves them little, loses nothing. */
export const FIRST_GUESS: FeatureGroup = {
  name: "firstGuess",
  source: "MODEL",
  features: {
    firstGuess: [
      "The logarithm of the sum of BLL, MP_R and a little of the text's evidence",
      ({ candidates, signals: { baseLevel, imitation, content } }) =>
        candidates.map((tag) =>
          Math.log(
            baseLevel.values[tag] +
              imitation.values[tag] +
              0.2 * content.combined.values[tag] +
              0.02,
          ),
        ),
    ],
  },
};

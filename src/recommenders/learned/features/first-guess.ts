import type { FeatureGroup } from "./feature.ts";

export const WEIGHT_OF_TEXT: number = 0.5;
export const GUESS_FOR_ANY_TAG = 0.02;

/** The score that the trees correct. A small data set grows few trees, and mostly ranks by this. */
export const FIRST_GUESS: FeatureGroup = {
  name: "firstGuess",
  source: "MODEL",
  features: {
    firstGuess: [
      "The logarithm of the sum of BLL, MP_R and a part of CONTENT",
      ({ candidates, signals: { baseLevel, imitation, text } }) =>
        candidates.map((tag) =>
          Math.log(
            baseLevel.values[tag] +
              imitation.values[tag] +
              WEIGHT_OF_TEXT * text.combined.values[tag] +
              GUESS_FOR_ANY_TAG,
          ),
        ),
    ],
  },
};

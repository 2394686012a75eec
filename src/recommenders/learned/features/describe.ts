import type { ScoreSource } from "../../score-part.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import type { FeatureTable } from "../trees/examples.ts";
import { ASSOCIATION } from "./association.ts";
import type { Measure } from "./feature.ts";
import { FIRST_GUESS } from "./first-guess.ts";
import { IMITATION } from "./imitation.ts";
import { LATENT } from "./latent.ts";
import { OWN_TAGS } from "./own-tags.ts";
import { MIXTURES } from "./mixtures.ts";
import { POPULARITY } from "./popularity.ts";
import { SIMILAR_RESOURCES } from "./similar-resources.ts";
import { SIMILAR_USERS } from "./similar-users.ts";
import { SITUATION } from "./situation.ts";
import { NAMES, SIMILAR_TEXTS, WORDS } from "./text.ts";

const GROUPS = [
  FIRST_GUESS,
  OWN_TAGS,
  IMITATION,
  MIXTURES,
  SIMILAR_RESOURCES,
  SIMILAR_USERS,
  ASSOCIATION,
  LATENT,
  POPULARITY,
  WORDS,
  SIMILAR_TEXTS,
  NAMES,
  SITUATION,
];

export interface Feature {
  readonly name: string;
  readonly meaning: string;
  readonly group: string;
  readonly source: ScoreSource;
  readonly measure: Measure;
}

export const FEATURES: readonly Feature[] = GROUPS.flatMap(({ name: group, source, features }) =>
  Object.entries(features).map(([name, [meaning, measure]]) => ({
    name,
    meaning,
    group,
    source,
    measure,
  })),
);

/** Every feature of every candidate. */
export function describe(inputs: FeatureInputs): FeatureTable {
  const size = inputs.candidates.tags.length;
  const values = new Float32Array(size * FEATURES.length);
  FEATURES.forEach(({ measure }, index) => {
    const measured = measure(inputs);
    if (typeof measured === "number") values.fill(measured, index * size, (index + 1) * size);
    else values.set(measured, index * size);
  });
  return { size, values };
}

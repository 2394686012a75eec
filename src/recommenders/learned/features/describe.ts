import type { ScoreSource } from "../../score-part.ts";
import type { Evidence } from "../evidence.ts";
import type { FeatureTable } from "../trees/examples.ts";
import { ASSOCIATION } from "./association.ts";
import type { Measure } from "./feature.ts";
import { FIRST_GUESS } from "./first-guess.ts";
import { IMITATION } from "./imitation.ts";
import { LATENT } from "./latent.ts";
import { MEMORY } from "./memory.ts";
import { MIXTURES } from "./mixtures.ts";
import { POPULARITY } from "./popularity.ts";
import { SIMILAR_RESOURCES } from "./similar-resources.ts";
import { SIMILAR_USERS } from "./similar-users.ts";
import { SITUATION } from "./situation.ts";
import { TEXT } from "./text.ts";
import { TOPICS } from "./topics.ts";

const GROUPS = [
  FIRST_GUESS,
  MEMORY,
  IMITATION,
  MIXTURES,
  SIMILAR_RESOURCES,
  SIMILAR_USERS,
  ASSOCIATION,
  TOPICS,
  LATENT,
  POPULARITY,
  TEXT,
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
export function describe(evidence: Evidence): FeatureTable {
  const size = evidence.candidates.tags.length;
  const values = new Float32Array(size * FEATURES.length);
  FEATURES.forEach(({ measure }, index) => {
    const measured = measure(evidence);
    if (typeof measured === "number") values.fill(measured, index * size, (index + 1) * size);
    else values.set(measured, index * size);
  });
  return { size, values };
}

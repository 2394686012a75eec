import { didYouMean } from "../basics/did-you-mean.ts";
import { FolkscopeError } from "../basics/errors.ts";
import type { Algorithm } from "./algorithm.ts";
import { BLL_AC, BLL_AC_MPR } from "./cognitive/activation.ts";
import { BLL, BLL_C } from "./cognitive/base-level.ts";
import { THREE_L, THREE_L_MPR, THREE_LT, THREE_LT_MPR } from "./cognitive/three-layers.ts";
import { BLL_AC_MPR_CONTENT, CONTENT, THREE_LT_MPR_CONTENT } from "./content/content.ts";
import { CF } from "./counting/collaborative-filtering.ts";
import { GIRP, GIRPTM } from "./counting/girp.ts";
import { MP, MP_R, MP_U, MP_UR } from "./counting/most-popular.ts";
import { MOST_RECENT } from "./counting/most-recent.ts";
import { FM, PITF } from "./factors/factorization.ts";
import { APR, FOLKRANK } from "./graph/folk-rank.ts";
import { LEARNED } from "./learned/learned.ts";
import { resolveSettings, type SettingValues } from "./settings.ts";
import { LDA } from "./topics/lda.ts";

/** Every algorithm by its family, with the name that the papers give it. */
const FAMILIES = {
  COUNTING: {
    title: "Frequency",
    members: [
      [MP, "MP"],
      [MP_U, "MP_u"],
      [MP_R, "MP_r"],
      [MP_UR, "MP_u,r"],
      [MOST_RECENT, "Most recent"],
      [CF, "Collaborative filtering"],
    ],
  },
  GRAPH: {
    title: "Graph",
    members: [
      [APR, "Adapted PageRank"],
      [FOLKRANK, "FolkRank"],
    ],
  },
  TEMPORAL: {
    title: "Time-aware",
    members: [
      [GIRP, "GIRP"],
      [GIRPTM, "GIRPTM"],
    ],
  },
  COGNITIVE: {
    title: "Cognitive",
    members: [
      [BLL, "BLL"],
      [BLL_C, "BLL+C"],
      [BLL_AC, "BLL_AC"],
      [BLL_AC_MPR, "BLL_AC+MP_r"],
      [THREE_L, "3L"],
      [THREE_LT, "3LT"],
      [THREE_L_MPR, "3L+MP_r"],
      [THREE_LT_MPR, "3LT+MP_r"],
    ],
  },
  LATENT: {
    title: "Latent",
    members: [
      [LDA, "LDA"],
      [PITF, "PITF"],
      [FM, "Factorisation machine"],
    ],
  },
  TEXT: {
    title: "Text",
    members: [
      [CONTENT, "Content"],
      [BLL_AC_MPR_CONTENT, "BLL_AC+MP_r with content"],
      [THREE_LT_MPR_CONTENT, "3LT+MP_r with content"],
    ],
  },
  LEARNED: { title: "Learning to rank", members: [[LEARNED, "Learnt ranker"]] },
} as const;

export interface RegistryEntry {
  readonly algorithm: Algorithm;
  readonly title: string;
  readonly family: keyof typeof FAMILIES;
  readonly familyTitle: string;
}

export const REGISTRY: readonly RegistryEntry[] = Object.entries(FAMILIES).flatMap(
  ([family, { title: familyTitle, members }]) =>
    members.map(([algorithm, title]) => ({
      algorithm,
      title,
      family: family as keyof typeof FAMILIES,
      familyTitle,
    })),
);

export const ALGORITHMS: readonly Algorithm[] = REGISTRY.map(({ algorithm }) => algorithm);

export function entryNamed(name: string): RegistryEntry | undefined {
  return REGISTRY.find(({ algorithm }) => algorithm.name === name);
}

export const DEFAULT_ALGORITHM: Algorithm = THREE_LT_MPR;

/** For a request that names no algorithm: one that can use all that the request gives and asks for. */
export function defaultAlgorithmFor(request: {
  readonly hasText: boolean;
  readonly needsProbabilities: boolean;
  /** Whether every post of the data set has a time. */
  readonly hasTimes: boolean;
}): Algorithm {
  if (request.needsProbabilities) return LEARNED;
  if (request.hasText) return request.hasTimes ? LEARNED : CONTENT;
  return DEFAULT_ALGORITHM;
}

/** For a request that brings a text, if the algorithm does not read it. */
export function textIgnoredNotice({ name, readsText }: Algorithm): string | undefined {
  if (readsText) return undefined;
  const readers = ALGORITHMS.filter((other) => other.readsText).map((other) => other.name);
  return `${name} ignores the title and description. These read them: ${readers.join(", ")}.`;
}

/** An algorithm's name with all of its settings, as plain data for threads, keys and manifests. */
export interface RecommenderSpec {
  readonly algorithm: string;
  readonly settings: SettingValues;
}

/** An algorithm's name beside any of its settings, as in `{ algorithm: "BLL_C", beta: 0.3 }`. */
export interface RecommenderChoice {
  readonly algorithm: string;
}

export function algorithmNamed(name: string): Algorithm {
  const algorithm = ALGORITHMS.find((algorithm) => algorithm.name === name);
  if (algorithm) return algorithm;
  const names = ALGORITHMS.map((algorithm) => algorithm.name);
  throw new FolkscopeError(
    "BAD_USER_INPUT",
    `There is no algorithm "${name}".${didYouMean(name, names)} Choose from: ${names.join(", ")}.`,
  );
}

export function specOf({ algorithm, ...given }: RecommenderChoice): RecommenderSpec {
  return { algorithm, settings: resolveSettings(algorithmNamed(algorithm), given) };
}

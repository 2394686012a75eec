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

export const ALGORITHMS: readonly Algorithm[] = [
  MP,
  MP_U,
  MP_R,
  MP_UR,
  MOST_RECENT,
  CF,
  APR,
  FOLKRANK,
  GIRP,
  GIRPTM,
  BLL,
  BLL_C,
  BLL_AC,
  BLL_AC_MPR,
  THREE_L,
  THREE_LT,
  THREE_L_MPR,
  THREE_LT_MPR,
  LDA,
  PITF,
  FM,
  CONTENT,
  BLL_AC_MPR_CONTENT,
  THREE_LT_MPR_CONTENT,
  LEARNED,
];

export const DEFAULT_ALGORITHM: Algorithm = THREE_LT_MPR;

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

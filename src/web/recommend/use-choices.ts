import type { RecommenderFragment, RecommenderInput } from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";

/** The settings that can be changed with no training. */
const LIVE_SETTINGS = ["beta", "decay", "contentWeight"];

export type Setting = RecommenderFragment["settings"][number];

export interface Choice {
  readonly algorithm: RecommenderFragment;
  readonly recommender: RecommenderInput;
  readonly minProbability?: number;
}

/** A baseline, a simple model and the best that the data and the request allow. */
function firstShown(hasTimes: boolean, hasText: boolean): string[] {
  if (!hasTimes) return hasText ? ["MP_UR", "CONTENT"] : ["MP_UR", "CF", "FOLKRANK"];
  return hasText ? ["BLL_C", "CONTENT", "LEARNED"] : ["MP_UR", "BLL_C", "THREE_LT_MPR"];
}

export function liveSettingsOf({ settings }: RecommenderFragment): Setting[] {
  return settings.filter(({ name }) => LIVE_SETTINGS.includes(name));
}

/** The algorithms that the address names, each with those of its settings that it has. */
export function useChoices(
  algorithms: readonly RecommenderFragment[],
  { hasTimes, hasText }: { hasTimes: boolean; hasText: boolean },
): Choice[] {
  const address = useAddress();
  const names = address.list("algorithm") ?? firstShown(hasTimes, hasText);
  return algorithms
    .filter(({ name }) => names.includes(name))
    .map((algorithm) => {
      const given = liveSettingsOf(algorithm).map(
        ({ name }) => [name, address.number(name)] as const,
      );
      return {
        algorithm,
        recommender: { algorithm: algorithm.name, ...Object.fromEntries(given) },
        minProbability:
          (algorithm.hasProbabilities && address.number("minProbability")) || undefined,
      };
    });
}

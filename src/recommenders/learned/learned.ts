import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { BLL_AC_MPR } from "../cognitive/activation.ts";
import { resolveSettings } from "../settings.ts";
import { evidenceGatherer } from "./evidence.ts";
import { describe, FEATURES } from "./features/describe.ts";
import { ranker, tooLittleHistory } from "./ranker.ts";
import { signalsBytes } from "./signals.ts";
import type { TagStatistics } from "./tag-statistics.ts";
import type { FeatureTable } from "./trees/examples.ts";
import { contributions, scoreItems, type Forest } from "./trees/forest.ts";

/** Gathers candidate tags, describes each by features, and ranks them with boosted trees. */
export const LEARNED: Algorithm = defineAlgorithm({
  name: "LEARNED",
  settings: ranker.settings,
  trainers: { ranker },
  needsTimes: true,
  hasSignedScores: true,
  notice: (models) => tooLittleHistory(models.ranker),
  scorer: (folksonomy, _settings, { ranker: { learnt } }) =>
    learnt
      ? logOdds(folksonomy, learnt.forest, learnt.statistics)
      : BLL_AC_MPR.scorer(folksonomy, resolveSettings(BLL_AC_MPR), {}),
  scorerBytes: signalsBytes,
});

/** The log-odds that the user gives the resource the tag. */
function logOdds(folksonomy: Folksonomy, forest: Forest, statistics: TagStatistics): Scorer {
  const gather = evidenceGatherer(folksonomy, statistics);
  let candidates: readonly number[];
  let table: FeatureTable;
  return {
    score(request, scores) {
      const evidence = gather(request);
      candidates = evidence.candidates.tags;
      table = describe(evidence);
      scoreItems(forest, table).forEach((score, index) => scores.add(candidates[index], score));
    },
    explain(_request, tag) {
      const credits = contributions(forest, table, candidates.indexOf(tag));
      const parts = FEATURES.map(({ name, source }, index) => ({
        source,
        feature: name,
        value: credits[index],
      }));
      return parts.sort((left, right) => Math.abs(right.value) - Math.abs(left.value));
    },
  };
}

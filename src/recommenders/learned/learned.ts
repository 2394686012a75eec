import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { BLL_AC_MPR_CONTENT } from "../content/content.ts";
import { resolveSettings } from "../settings.ts";
import { featureInputReader, type FeatureInputs } from "./feature-inputs.ts";
import { describe, FEATURES } from "./features/describe.ts";
import { ranker, tooLittleHistory, type CalibratedForest } from "./ranker.ts";
import { mainReasons } from "./main-reasons.ts";
import { signalsBytes } from "./signals.ts";
import type { TagStatistics } from "./tag-statistics.ts";
import { probabilityOf } from "./trees/calibration.ts";
import type { FeatureTable } from "./trees/examples.ts";
import { contributions, scoreItems } from "./trees/forest.ts";

/** Gathers candidate tags, describes each by features, and ranks them with boosted trees. */
export const LEARNED: Algorithm = defineAlgorithm({
  name: "LEARNED",
  settings: ranker.settings,
  trainers: { ranker },
  needsTimes: true,
  readsText: true,
  hasProbabilities: true,
  hasSignedScores: true,
  notice: (models) => tooLittleHistory(models.ranker),
  scorer: (folksonomy, _settings, { ranker: { forest, statistics } }) =>
    forest
      ? logOdds(folksonomy, forest, statistics)
      : BLL_AC_MPR_CONTENT.scorer(folksonomy, resolveSettings(BLL_AC_MPR_CONTENT), {
          content: statistics.text,
        }),
  scorerBytes: signalsBytes,
});

/** A score is roughly the log-odds that the user gives the resource the tag. */
function logOdds(
  folksonomy: Folksonomy,
  forest: CalibratedForest,
  statistics: TagStatistics,
): Scorer {
  const readInputs = featureInputReader(folksonomy, statistics);
  let inputs: FeatureInputs;
  let table: FeatureTable;
  const creditsOf = (tag: number): Float64Array =>
    contributions(forest, table, inputs.candidates.indexOf(tag));
  return {
    score(request, scores) {
      inputs = readInputs(request);
      table = describe(inputs);
      const { tags } = inputs.candidates;
      scoreItems(forest, table).forEach((score, index) => scores.add(tags[index], score));
    },
    probabilityOf: (score) => probabilityOf(forest.calibration, score),
    explain(_request, tag) {
      const credits = creditsOf(tag);
      const parts = FEATURES.map(({ name, source }, index) => ({
        source,
        feature: name,
        value: credits[index],
      }));
      return parts.sort((left, right) => Math.abs(right.value) - Math.abs(left.value));
    },
    reasons: (_request, tag) => mainReasons(inputs, tag, creditsOf(tag)),
  };
}

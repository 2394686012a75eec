import { refuseUnless, requireOneOf } from "../../basics/refuse.ts";
import { requireFewRecommenders, requireFewSeeds, type Plan } from "../../evaluation/plan.ts";
import { labelOfPredictions, type Predictions } from "../../evaluation/predictions.ts";
import type { PredictionsInput } from "../../generated/graphql/index.ts";

/** Each data set's predictions. All have the same labels and seeds, in the same order. */
export function predictionsByDataset(
  datasets: readonly string[],
  given: readonly PredictionsInput[] | null | undefined,
): Predictions[][] {
  const all = given ?? [];
  for (const { label, dataset } of all) {
    if (dataset != null) requireOneOf("data set in this experiment called", dataset, datasets);
    else refuseUnless(datasets.length === 1, `The predictions "${label}" must name their dataset.`);
  }
  const labels = [...new Set(all.map(labelOfPredictions))];
  return datasets.map((name) =>
    labels.map((label) => {
      const found = all.filter(
        (one) => (one.dataset ?? name) === name && labelOfPredictions(one) === label,
      );
      refuseUnless(found.length > 0, `The predictions "${label}" are missing for "${name}".`);
      refuseUnless(
        found.length === 1,
        `Two predictions are labelled "${label}". Give each its own label or seed.`,
      );
      return found[0];
    }),
  );
}

/** Checks that the recommenders and the predictions make one experiment together. */
export function checkMethods(
  { recommenders, seeds }: Plan,
  predictions: readonly Predictions[],
): void {
  const outside = new Set(predictions.map(({ label }) => label));
  requireFewRecommenders(recommenders.length + outside.size);
  refuseUnless(
    recommenders.length + outside.size > 0,
    "Name at least one recommender, such as BLL_C, a preset or some predictions.",
  );
  const taken = recommenders.flatMap(({ method, repeats }) => [
    method,
    ...repeats.map(({ label }) => label),
  ]);
  for (const label of outside) {
    const repeats = predictions.filter((one) => one.label === label);
    requireFewSeeds(repeats.length);
    refuseUnless(
      label !== "" &&
        [label, ...repeats.map(labelOfPredictions)].every((name) => !taken.includes(name)),
      `Predictions need a label of their own, which "${label}" is not.`,
    );
    refuseUnless(
      repeats.length === 1 || repeats.every(({ seed }) => seed != null),
      `Several predictions are labelled "${label}", so each needs a seed.`,
    );
  }
  refuseUnless(
    seeds === 1 ||
      recommenders.some(({ repeats }) => repeats.length > 1) ||
      predictions.some(({ seed }) => seed != null),
    "No recommender here makes a random choice with a seed left open, so `seeds` would change nothing.",
  );
}

/** The predictions with these labels, which a manifest lists, and no others. */
export function predictionsOfRepeat(
  labels: readonly string[],
  given: readonly Predictions[],
): Predictions[] {
  const predictions = labels.map((label) => {
    const found = given.find((one) => labelOfPredictions(one) === label);
    refuseUnless(
      found !== undefined,
      `The experiment had the predictions "${label}". Give them again.`,
    );
    return found;
  });
  refuseUnless(
    predictions.length === given.length,
    "A repeat takes only the predictions that the experiment had.",
  );
  return predictions;
}

import { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import {
  defineAlgorithm,
  defineTrainer,
  type Algorithm,
  type Scorer,
  type Trainer,
} from "../algorithm.ts";
import { BLL_AC_MPR } from "../cognitive/activation.ts";
import { THREE_LT_MPR } from "../cognitive/three-layers.ts";
import { mix, scaled } from "../mix.ts";
import { seed, type SettingRule } from "../settings.ts";
import { readCorpus } from "./corpus.ts";
import { explainText } from "./explain-text.ts";
import { learnText, learnTextBytes, type TextModel } from "./text-model.ts";
import { TextScores } from "./text-scores.ts";

/** This bounds the time of training. A corpus of more than 80,000 texts gets fewer epochs. */
const MAX_STEPS = 1_000_000;

const tagsOfText: Trainer<"seed", TextModel> = defineTrainer({
  kind: "tags-of-text",
  settings: { seed },
  train: (folksonomy, settings) =>
    learnText(readCorpus(folksonomy), folksonomy, new Random(settings.seed), MAX_STEPS),
  peakBytes: learnTextBytes,
});

/** The weight of the resource's text in a mix with a cognitive model. */
const contentWeight: SettingRule = { title: "Content weight", default: 0.5, min: 0, max: 1 };

/** The tags that a text names, that its words speak for, and that similar texts have. */
export const CONTENT: Algorithm = defineAlgorithm({
  name: "CONTENT",
  settings: { seed },
  readsText: true,
  trainers: { content: tagsOfText },
  scorer: (folksonomy, _settings, { content }) => contentShares(folksonomy, content),
});

export const BLL_AC_MPR_CONTENT: Algorithm = withContent(BLL_AC_MPR);
export const THREE_LT_MPR_CONTENT: Algorithm = withContent(THREE_LT_MPR);

function contentShares(folksonomy: Folksonomy, model: TextModel): Scorer {
  const text = new TextScores(folksonomy, model);
  let total = 0;
  return {
    score(request, scores) {
      text.read(request);
      scores.addAll(text.combined, 1);
      total = scores.share();
    },
    explain: (_request, tag) => scaled(explainText(folksonomy, text, tag), total && 1 / total),
  };
}

/** γ·CONTENT + (1−γ)·cognitive. A resource with no text gets the cognitive model's ranking. */
function withContent(cognitive: Algorithm): Algorithm {
  return {
    ...cognitive,
    name: `${cognitive.name}_CONTENT`,
    settings: { contentWeight, seed, ...cognitive.settings },
    readsText: true,
    trainers: { content: tagsOfText, ...cognitive.trainers },
    scorer: (folksonomy, settings, models) =>
      mix(
        folksonomy,
        settings.contentWeight,
        CONTENT.scorer(folksonomy, settings, models),
        cognitive.scorer(folksonomy, settings, models),
      ),
  };
}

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
import { mix } from "../mix.ts";
import type { SettingRule } from "../settings.ts";
import { learnContent, learnContentBytes, type ContentModel } from "./content-model.ts";
import { ContentScores } from "./content-scores.ts";

const tagsOfText: Trainer<never, ContentModel> = defineTrainer({
  kind: "tags-of-text",
  settings: {},
  train: learnContent,
  peakBytes: learnContentBytes,
});

/** The weight of the resource's text in a mix with a cognitive model. */
const contentWeight: SettingRule = { default: 0.5, min: 0, max: 1 };

/** The tags that a resource's title and description name, and those that their words have brought. */
export const CONTENT: Algorithm = defineAlgorithm({
  name: "CONTENT",
  settings: {},
  trainers: { content: tagsOfText },
  scorer: (folksonomy, _settings, { content }) => contentShares(folksonomy, content),
});

export const BLL_AC_MPR_CONTENT: Algorithm = withContent(BLL_AC_MPR);
export const THREE_LT_MPR_CONTENT: Algorithm = withContent(THREE_LT_MPR);

function contentShares(folksonomy: Folksonomy, model: ContentModel): Scorer {
  const content = new ContentScores(folksonomy, model);
  return {
    score(request, scores) {
      content.read(request);
      content.combined.share();
      scores.addAll(content.combined, 1);
    },
    explain: (_request, tag) => [{ source: "CONTENT", value: content.combined.values[tag] }],
  };
}

/** γ·CONTENT + (1−γ)·cognitive. A resource with no text gets the cognitive model's ranking. */
function withContent(cognitive: Algorithm): Algorithm {
  return {
    ...cognitive,
    name: `${cognitive.name}_CONTENT`,
    settings: { contentWeight, ...cognitive.settings },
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

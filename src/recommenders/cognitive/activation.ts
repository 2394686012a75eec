import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { resourceShares, withImitation } from "../counting/most-popular.ts";
import { scaled } from "../mix.ts";
import { decay } from "../settings.ts";
import { TagScores } from "../tag-scores.ts";
import { associationsBytes, associationsOf } from "./associations.ts";
import { baseLevels } from "./base-level.ts";

/** ACT-R's activation equation (Trattner et al. 2016): the resource's tags cue the user's own. */
export const BLL_AC: Algorithm = defineAlgorithm({
  name: "BLL_AC",
  settings: { decay },
  needsTimes: true,
  scorer: (folksonomy, settings) => activations(folksonomy, settings.decay),
  scorerBytes: associationsBytes,
});

export const BLL_AC_MPR: Algorithm = withImitation("BLL_AC_MPR", BLL_AC);

/** For u's own tags: share(BLL(t) + Σ_c MP_R(c) · J(c,t)). */
function activations(folksonomy: Folksonomy, decay: number): Scorer {
  const bll = baseLevels(folksonomy, decay);
  const mpR = resourceShares(folksonomy);
  const associations = associationsOf(folksonomy);
  const cues = new TagScores(folksonomy.tags.size);
  let total = 0;

  const spreadTo = (scores: TagScores): void => {
    for (let index = 0; index < cues.size && scores.size > 0; index++) {
      associations.spread(cues.tags[index], cues.values[cues.tags[index]], scores);
    }
  };
  let explained: TagScores | undefined;

  return {
    score(request, scores) {
      bll.score(request, scores, Infinity);
      cues.clear();
      mpR.score(request, cues, Infinity);
      spreadTo(scores);
      total = scores.share();
    },
    explain(request, tag) {
      const base = bll.explain!(request, tag);
      if (base.length === 0) return [];
      (explained ??= new TagScores(folksonomy.tags.size)).clear();
      explained.add(tag, 0);
      spreadTo(explained);
      return scaled([...base, { source: "ASSOCIATION", value: explained.sum() }], 1 / total);
    },
  };
}

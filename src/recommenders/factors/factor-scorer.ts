import { Cutoff } from "../../basics/cutoff.ts";
import { memoized } from "../../basics/memoized.ts";
import { idsByNumber } from "../../basics/order-of-appearance.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Scorer, TagRequest } from "../algorithm.ts";
import { FactorKernel } from "./factor-kernel.ts";
import { trainedVector, type FactorModel } from "./factor-model.ts";
import { RequestVectors } from "./request-vectors.ts";

interface LoadedKernel {
  readonly kernel: FactorKernel;
  readonly tagOfRow: Int32Array;
}

/** A kernel with the model's tags and room for one user and one resource. */
const loadedKernel: (model: FactorModel) => LoadedKernel = memoized((model: FactorModel) => {
  const tagOfRow = idsByNumber(model.tag.rowOf, model.tag.postCounts.length);
  const rows = { user: 1, resource: 1, tag: tagOfRow.length };
  const kernel = new FactorKernel(model.kind, model.settings, rows);
  kernel.tag.set(model.tag.factors);
  return { kernel, tagOfRow };
});

/** Scores every tag of the model, or none if neither the user nor the resource is known. */
export function factorScorer(folksonomy: Folksonomy, model: FactorModel): Scorer {
  const { kernel, tagOfRow } = loadedKernel(model);
  const vectors = new RequestVectors(folksonomy, model, kernel);
  let [user, resource]: Float32Array[] = [];
  const load = (): void => {
    kernel.user.set(user);
    kernel.resource.set(resource);
  };

  return {
    score(request, scores, depth) {
      user = vectors.vectorOf("user", request.user);
      resource = vectors.vectorOf("resource", request.resource);
      if (isZero(user) && isZero(resource)) return;
      load();
      const all = kernel.scoreTags();
      const cutoff = new Cutoff(depth);
      for (let row = 0; row < all.length; row++) {
        if (all[row] <= cutoff.value || folksonomy.tagCounts[tagOfRow[row]] === 0) continue;
        scores.add(tagOfRow[row], all[row]);
        cutoff.admit(all[row]);
      }
    },

    explain(_request, tag) {
      load();
      const terms = kernel.termsOf(model.tag.rowOf[tag]);
      return [
        { source: "USER", value: terms.user },
        { source: "RESOURCE", value: terms.resource },
        { source: "MODEL", value: terms.bias },
      ];
    },
  };
}

/**
 * For each request, a function that scores tags until the next. It folds nothing in, so whatever is
 * newer than the model adds 0.
 */
export function trainedFactorScorer(
  model: FactorModel,
): (request: TagRequest) => (tag: number) => number {
  const { kernel } = loadedKernel(model);
  const { rowOf } = model.tag;
  return ({ user, resource }) => {
    kernel.user.set(trainedVector(model.user, user, kernel.width));
    kernel.resource.set(trainedVector(model.resource, resource, kernel.width));
    return (tag) => {
      if (!(rowOf[tag] >= 0)) return 0;
      const terms = kernel.termsOf(rowOf[tag]);
      return terms.user + terms.resource + terms.bias;
    };
  };
}

function isZero(vector: Float32Array): boolean {
  return vector.every((factor) => factor === 0);
}

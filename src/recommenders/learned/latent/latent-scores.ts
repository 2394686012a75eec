import type { Folksonomy } from "../../../folksonomy/folksonomy.ts";
import type { TagRequest } from "../../algorithm.ts";
import type { FactorModel } from "../../factors/factor-model.ts";
import { loadedKernel } from "../../factors/factor-scorer.ts";
import { RequestVectors } from "../../factors/request-vectors.ts";
import { historyOf } from "../../history.ts";
import type { Candidates, Column } from "../candidates.ts";
import type { Peer } from "../peers.ts";
import { CueSum, type Embeddings } from "./embeddings.ts";
import type { LatentModels } from "./latent-models.ts";

/** By candidate. They are 0 where there is no model, or the tag is newer than it. */
export interface LatentScores {
  readonly embedding: Column;
  readonly userTerm: Column;
  readonly resourceTerm: Column;
}

export function latentScorer(
  folksonomy: Folksonomy,
  { embeddings, factors }: LatentModels,
  candidates: Candidates,
): (request: TagRequest, peers: readonly Peer[]) => LatentScores {
  const embeddingScores = embeddings && embeddingScorer(folksonomy, embeddings, candidates);
  const factorTerms = factors && factorTermReader(folksonomy, factors, candidates);
  return (request, peers) => {
    const zeros = candidates.column(0);
    const [userTerm, resourceTerm] = factorTerms?.(request) ?? [zeros, zeros];
    return { embedding: embeddingScores?.(request, peers) ?? zeros, userTerm, resourceTerm };
  };
}

function embeddingScorer(
  folksonomy: Folksonomy,
  model: Embeddings,
  candidates: Candidates,
): (request: TagRequest, peers: readonly Peer[]) => Column {
  const cues = new CueSum(folksonomy, model);
  return (request, peers) => {
    const others = peers.map(({ post }) => post);
    cues.setTo(request.user, historyOf(folksonomy, request), others, others.length);
    return candidates.map((tag) =>
      model.rowOfTag[tag] >= 0 ? cues.scoreOf(model.rowOfTag[tag]) : 0,
    );
  };
}

function factorTermReader(
  folksonomy: Folksonomy,
  model: FactorModel,
  candidates: Candidates,
): (request: TagRequest) => Column[] {
  const { kernel } = loadedKernel(model);
  const vectors = new RequestVectors(folksonomy, model, kernel);
  return (request) => {
    // Folding in uses the kernel too, so both vectors are found before either is loaded.
    const user = vectors.vectorOf("user", request.user);
    const resource = vectors.vectorOf("resource", request.resource);
    kernel.user.set(user);
    kernel.resource.set(resource);
    const { rowOf } = model.tag;
    const terms = candidates.tags.map((tag) =>
      rowOf[tag] >= 0 ? kernel.termsOf(rowOf[tag]) : undefined,
    );
    return (["user", "resource"] as const).map((side) =>
      candidates.map((_, index) => terms[index]?.[side] ?? 0),
    );
  };
}

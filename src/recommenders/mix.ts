import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { Scorer } from "./algorithm.ts";
import type { ScorePart } from "./score-part.ts";
import { TagScores } from "./tag-scores.ts";

/** β·a + (1−β)·b. */
export function mix(folksonomy: Folksonomy, beta: number, a: Scorer, b: Scorer): Scorer {
  const scoresOfB = new TagScores(folksonomy.tags.size);
  return {
    score(request, scores) {
      a.score(request, scores, Infinity);
      scores.scale(beta);
      scoresOfB.clear();
      b.score(request, scoresOfB, Infinity);
      scores.addAll(scoresOfB, 1 - beta);
    },
    explain:
      a.explain &&
      b.explain &&
      ((request, tag) => [
        ...scaled(a.explain!(request, tag), beta),
        ...scaled(b.explain!(request, tag), 1 - beta),
      ]),
  };
}

export function scaled(parts: readonly ScorePart[], factor: number): ScorePart[] {
  return parts.map((part) => ({ ...part, value: part.value * factor }));
}

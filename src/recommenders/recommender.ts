import { FolkscopeError } from "../basics/errors.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { Algorithm, Models, Scorer, TagRequest } from "./algorithm.ts";
import { tagsByPopularity } from "./counting/most-popular.ts";
import { reasonsOf } from "./reasons.ts";
import type { ScorePart } from "./score-part.ts";
import { resolveSettings, type GivenSettings, type SettingValues } from "./settings.ts";
import { TagScores } from "./tag-scores.ts";
import { topTags } from "./top-tags.ts";
import { requireSuitable, trainModels } from "./training.ts";

export interface RecommendOptions {
  /** The most tags to return; 10 by default. */
  readonly first?: number;
  /** Tags to leave out, such as those that the user has already typed. */
  readonly exclude?: readonly number[];
  /** Whether to fill up a short list with the most popular tags. */
  readonly fill?: boolean;
  /** Leaves out the tags that are less likely than this. */
  readonly minProbability?: number;
  readonly explain?: boolean;
}

export interface Recommendation {
  readonly tag: number;
  readonly score: number;
  /** Whether the tag only fills up a short list. Its score is then 0. */
  readonly isFiller: boolean;
  /** The chance that the user gives the tag, if the algorithm estimates it. */
  readonly probability?: number;
  /** Both are empty unless an explanation was asked for. */
  readonly parts: readonly ScorePart[];
  readonly reasons: readonly string[];
}

type Explanation = Pick<Recommendation, "parts" | "reasons">;

const UNEXPLAINED: Explanation = { parts: [], reasons: [] };

/** An algorithm with its settings and models, ready to rank tags on one folksonomy. */
export class Recommender {
  private readonly folksonomy: Folksonomy;
  private readonly scorer: Scorer;
  private readonly scores: TagScores;
  private readonly floor: number;

  constructor(
    algorithm: Algorithm,
    folksonomy: Folksonomy,
    settings: SettingValues,
    models: Models,
  ) {
    requireSuitable(algorithm, folksonomy);
    this.folksonomy = folksonomy;
    this.scorer = algorithm.scorer(folksonomy, settings, models);
    this.scores = new TagScores(folksonomy.tags.size);
    this.floor = algorithm.hasSignedScores ? -Infinity : 0;
  }

  /** Checks the settings and trains what the algorithm needs. */
  static train(algorithm: Algorithm, folksonomy: Folksonomy, given?: GivenSettings): Recommender {
    const settings = resolveSettings(algorithm, given);
    const models = trainModels(algorithm, folksonomy, settings);
    return new Recommender(algorithm, folksonomy, settings, models);
  }

  recommend(request: TagRequest, options: RecommendOptions = {}): Recommendation[] {
    const { first = 10, fill, explain, minProbability } = options;
    if (minProbability !== undefined) this.requireProbabilities();
    const leftOut = new Set(options.exclude);
    const best = new Int32Array(Math.min(first + leftOut.size, this.folksonomy.tags.size));
    const list: Recommendation[] = [];
    for (const tag of best.subarray(0, this.rank(request, best))) {
      if (list.length === first || leftOut.has(tag)) continue;
      const score = this.scores.values[tag];
      const probability = this.scorer.probabilityOf?.(score);
      if (minProbability !== undefined && probability! < minProbability) break;
      const explanation = explain ? this.explain(request, tag, score) : UNEXPLAINED;
      list.push({ tag, score, probability, isFiller: false, ...explanation });
      leftOut.add(tag);
    }
    if (!fill || list.length === first) return list;
    const fillers = tagsByPopularity(this.folksonomy, best.length)
      .filter((tag) => !leftOut.has(tag))
      .subarray(0, first - list.length);
    return [
      ...list,
      ...Array.from(fillers, (tag) => ({ tag, score: 0, isFiller: true, ...UNEXPLAINED })),
    ];
  }

  get hasProbabilities(): boolean {
    return this.scorer.probabilityOf !== undefined;
  }

  /**
   * Each request's best `first` tags, in a row of that length. A short row ends in −1s. If the
   * recommender `hasProbabilities`, it writes each tag's to the same place in `probabilities`.
   */
  rankAll(
    requests: readonly TagRequest[],
    first: number,
    probabilities?: Float32Array,
  ): Int32Array {
    const rankings = new Int32Array(requests.length * first).fill(-1);
    this.scorer.expect?.(requests);
    requests.forEach((request, index) => {
      const start = index * first;
      const count = this.rank(request, rankings.subarray(start, start + first));
      if (!probabilities || !this.scorer.probabilityOf) return;
      for (let place = start; place < start + count; place++) {
        probabilities[place] = this.scorer.probabilityOf(this.scores.values[rankings[place]]);
      }
    });
    return rankings;
  }

  private rank(request: TagRequest, best: Int32Array): number {
    this.scores.clear();
    this.scorer.score(request, this.scores, best.length);
    return topTags(this.folksonomy, this.scores, best, this.floor);
  }

  private explain(request: TagRequest, tag: number, score: number): Explanation {
    const all = this.scorer.explain?.(request, tag) ?? [{ source: "MODEL", value: score }];
    const parts = all.filter((part) => part.value !== 0);
    return { parts, reasons: this.scorer.reasons?.(request, tag) ?? reasonsOf(parts) };
  }

  private requireProbabilities(): void {
    if (this.hasProbabilities) return;
    throw new FolkscopeError(
      "INSUFFICIENT_DATA",
      "minProbability needs probabilities. Only LEARNED gives them, once the data set has " +
        "enough posts to learn from.",
    );
  }
}

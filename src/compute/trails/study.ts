import type { Rows } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Prediction } from "../../trails/compare-hypotheses.ts";
import { mentions, weighsFolkBySimilarity } from "../../trails/hypotheses/expression.ts";
import { parseHypothesis } from "../../trails/hypotheses/parse-hypothesis.ts";
import type { Navigation } from "../../trails/navigation.ts";
import type { PageVectors } from "../../trails/page-vectors.ts";
import { PageNames } from "../../trails/pages.ts";
import type { TrailSettings } from "../../trails/settings.ts";
import type { Trails } from "../../trails/trails.ts";
import { filterNeedsTraits, type TransitionFilter } from "../../trails/transition-filter.ts";
import type { UserTraits } from "../../trails/user-traits.ts";
import { currentNavigation, type CurrentNavigation } from "../current-navigation.ts";
import type { Services } from "../services.ts";
import { datasetOfShard, requireSameData, type DatasetVersion, type ShardKind } from "../shards.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import type { Task } from "../task.ts";
import * as tasks from "./index-tasks.ts";
import type { SubsetInput } from "./subset-tasks.ts";
import type { Caller } from "../workers.ts";

type Context = Services & Caller;

/** A data set's trails under some settings. Each thing derived from them is computed once. */
export class Study {
  readonly dataset: Dataset;
  readonly settings: TrailSettings;
  readonly snapshot: Snapshot;
  readonly navigation: Navigation;
  readonly trails: Trails;
  /** The start of the cache key of anything derived from these trails. */
  readonly key: string;
  private readonly context: Context;

  private constructor(
    context: Context,
    parts: Pick<Study, "dataset" | "settings" | "snapshot" | "navigation" | "trails" | "key">,
  ) {
    this.context = context;
    this.dataset = parts.dataset;
    this.settings = parts.settings;
    this.snapshot = parts.snapshot;
    this.navigation = parts.navigation;
    this.trails = parts.trails;
    this.key = parts.key;
  }

  static async open(
    context: Context,
    dataset: Dataset,
    settings: TrailSettings,
    { snapshot, navigation, key: version }: CurrentNavigation,
  ): Promise<Study> {
    const key = `${version} trails ${settings.includeAnonymous} ${settings.minTagUses}`;
    const trails = await context.cache.remember(key, context, (caller) =>
      context.workers.run(tasks.findTrailsTask, { snapshot, navigation, settings }, caller),
    );
    return new Study(context, { dataset, settings, snapshot, navigation, trails, key });
  }

  get folksonomy(): Folksonomy {
    return folksonomyOf(this.snapshot);
  }

  get names(): PageNames {
    return new PageNames(this.folksonomy, this.trails.states.pages);
  }

  run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    return this.context.workers.run(task, input, this.context);
  }

  /** A task's kept result. `variant` tells its inputs apart; `input` is called only if need be. */
  async remember<Input, Output extends object>(
    task: Task<Input, Output>,
    input: () => Input | Promise<Input>,
    variant: string = "",
  ): Promise<Output> {
    const { cache, workers, progress } = this.context;
    const key = this.keyOf(task, variant);
    const kept = cache.get<Output>(key);
    if (kept) return kept;
    const given = await input();
    progress(`Computing ${task.name}`, 0);
    return cache.remember(key, this.context, (caller) => workers.run(task, given, caller));
  }

  vectors(): Promise<PageVectors> {
    return this.remember(tasks.pageVectorsTask, () => this.input);
  }

  traits(): Promise<UserTraits> {
    return this.remember(tasks.userTraitsTask, () => this.input);
  }

  async predict(hypothesis: string): Promise<Prediction> {
    const expression = parseHypothesis(hypothesis, [...this.trails.states.matrices.keys()]);
    const input = async (): Promise<Parameters<typeof tasks.linkProbabilitiesTask.run>[0]> => {
      const [vectors, folkGraph, folkSimilarities] = await Promise.all([
        mentions(expression, "tfidf") ? this.vectors() : undefined,
        mentions(expression, "folk") ? this.folkGraph() : undefined,
        weighsFolkBySimilarity(expression) ? this.folkSimilarities() : undefined,
      ]);
      return { ...this.input, hypothesis, indexes: { vectors, folkGraph, folkSimilarities } };
    };
    const { cache } = this.context;
    const variant = JSON.stringify(expression);
    const key = this.keyOf(tasks.linkProbabilitiesTask, variant);
    const probabilities =
      cache.get<Float64Array>(key) ??
      (await this.inShard(predictionShard, hypothesis)) ??
      (await this.remember(tasks.linkProbabilitiesTask, input, variant));
    cache.set(key, probabilities);
    return { hypothesis, probabilities };
  }

  /** In a job, the answer of whichever process takes the question. Otherwise nothing. */
  async inShard<Question, Output>(
    kind: StudyShard<Question, Output>,
    question: Question,
  ): Promise<Output | undefined> {
    const {
      dataset: { id, name, version },
      settings,
      key,
      context,
    } = this;
    const input = { dataset: { id, name, version }, settings, key, question };
    return context.shards?.ask(kind, input, context.progress);
  }

  async subset(filter: TransitionFilter): Promise<SubsetInput> {
    const { settings, navigation } = this;
    const traits = filterNeedsTraits(filter) ? await this.traits() : undefined;
    return { ...this.input, settings, attributes: navigation.attributes, traits, filter };
  }

  private get input(): tasks.TrailsInput {
    return { snapshot: this.snapshot, trails: this.trails };
  }

  private keyOf(task: { readonly name: string }, variant: string): string {
    return `${this.key} ${task.name} ${variant}`;
  }

  private folkGraph(): Promise<Rows> {
    return this.remember(tasks.folkGraphTask, () => this.input);
  }

  private folkSimilarities(): Promise<Float64Array> {
    return this.remember(tasks.folkSimilaritiesTask, async () => {
      const [graph, vectors] = await Promise.all([this.folkGraph(), this.vectors()]);
      return { graph, vectors };
    });
  }
}

export type StudyShard<Question, Output> = ShardKind<
  Pick<Study, "settings" | "key"> & { dataset: DatasetVersion; question: Question },
  Output
>;

/** A kind of shard that opens its job's study again, and answers a question about it. */
export function studyShard<Question, Output>(
  name: string,
  answer: (study: Study, question: Question) => Promise<Output>,
): StudyShard<Question, Output> {
  return {
    name,
    async run(context, { dataset, settings, key, question }) {
      const found = await datasetOfShard(context, dataset);
      const study = await Study.open(
        context,
        found,
        settings,
        await currentNavigation(context, found),
      );
      requireSameData(study.key, key);
      return answer(study, question);
    },
  };
}

export const predictionShard: StudyShard<string, Float64Array> = studyShard(
  "predict links",
  async (study, hypothesis) => (await study.predict(hypothesis)).probabilities,
);

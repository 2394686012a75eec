import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Navigation } from "../../trails/navigation.ts";
import { PageNames } from "../../trails/pages.ts";
import type { TrailSettings } from "../../trails/settings.ts";
import type { Trails } from "../../trails/trails.ts";
import { filterNeedsTraits, type TransitionFilter } from "../../trails/transition-filter.ts";
import type { UserTraits } from "../../trails/user-traits.ts";
import type { CurrentNavigation } from "../current-navigation.ts";
import type { Services } from "../services.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import type { Task } from "../task.ts";
import type { Caller } from "../workers.ts";
import { findTrailsTask, userTraitsTask, type TrailsInput } from "./index-tasks.ts";
import type { PopulationInput, SubsetInput } from "./subset-tasks.ts";

/** One version of a data set, with its trails under some settings. What is derived is kept. */
export class TrailData {
  readonly context: Services & Caller;
  readonly dataset: Dataset;
  readonly settings: TrailSettings;
  readonly snapshot: Snapshot;
  readonly navigation: Navigation;
  readonly trails: Trails;
  /** The start of the cache key of anything derived from these trails. */
  readonly key: string;

  private constructor(
    context: Services & Caller,
    parts: Pick<TrailData, "dataset" | "settings" | "snapshot" | "navigation" | "trails" | "key">,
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
    context: Services & Caller,
    dataset: Dataset,
    settings: TrailSettings,
    { snapshot, navigation, key: version }: CurrentNavigation,
  ): Promise<TrailData> {
    const { includeAnonymous, minTagUses, maxPauseMinutes } = settings;
    const key = `${version} trails ${includeAnonymous} ${minTagUses} ${maxPauseMinutes}`;
    const trails = await context.cache.remember(key, context, (caller) =>
      context.workers.run(findTrailsTask, { snapshot, navigation, settings }, caller),
    );
    return new TrailData(context, { dataset, settings, snapshot, navigation, trails, key });
  }

  get folksonomy(): Folksonomy {
    return folksonomyOf(this.snapshot);
  }

  get names(): PageNames {
    return new PageNames(this.folksonomy, this.trails.states.pages);
  }

  get matrixNames(): string[] {
    return [...this.trails.states.matrices.keys()];
  }

  /** The settings with no default left open. */
  get appliedSettings(): Required<TrailSettings> {
    return { ...this.settings, includeAnonymous: this.trails.funnel.includesAnonymous };
  }

  get input(): TrailsInput {
    return { snapshot: this.snapshot, trails: this.trails };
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
    const key = `${this.key} ${task.name} ${variant}`;
    const kept = cache.get<Output>(key);
    if (kept) return kept;
    const given = await input();
    progress(`Computing ${task.name}`, 0);
    return cache.remember(key, this.context, (caller) => workers.run(task, given, caller));
  }

  traits(): Promise<UserTraits> {
    return this.remember(userTraitsTask, () => this.input);
  }

  /** What a task needs to apply these filters. */
  async population(filters: readonly TransitionFilter[]): Promise<PopulationInput> {
    const { settings, navigation } = this;
    const traits = filters.some(filterNeedsTraits) ? await this.traits() : undefined;
    return { ...this.input, settings, attributes: navigation.attributes, traits };
  }

  async subset(filter: TransitionFilter): Promise<SubsetInput> {
    return { ...(await this.population([filter])), filter };
  }

  /** The kept result of a task on one subset, with any further input. */
  ofSubset<More extends object, Output extends object>(
    task: Task<SubsetInput & More, Output>,
    filter: TransitionFilter,
    more: More,
  ): Promise<Output> {
    const input = async (): Promise<SubsetInput & More> => ({
      ...(await this.subset(filter)),
      ...more,
    });
    return this.remember(task, input, JSON.stringify([filter, this.settings, more]));
  }
}

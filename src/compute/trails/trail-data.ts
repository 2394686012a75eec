import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Navigation } from "../../trails/navigation.ts";
import { PageNames } from "../../trails/pages.ts";
import type { TrailSettings } from "../../trails/settings.ts";
import type { Trails } from "../../trails/trails.ts";
import { filterNeedsTraits, type TransitionFilter } from "../../trails/transition-filter.ts";
import type { UserTraits } from "../../trails/user-traits.ts";
import type { CurrentNavigation } from "../current-navigation.ts";
import type { ComputeContext } from "../services.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { cachedTask, type Task } from "../task.ts";
import { findTrailsTask, userTraitsTask, type TrailsInput } from "./index-tasks.ts";
import type { PopulationInput, SubsetInput } from "./subset-tasks.ts";

/**
 * One version of a data set with its trails under some settings, and a cache for what is computed
 * from them.
 */
export class TrailData {
  readonly context: ComputeContext;
  readonly dataset: Dataset;
  readonly settings: TrailSettings;
  readonly snapshot: Snapshot;
  readonly navigation: Navigation;
  readonly trails: Trails;
  /** The start of the cache key of anything computed from these trails. */
  readonly key: string;

  private constructor(
    context: ComputeContext,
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
    context: ComputeContext,
    dataset: Dataset,
    settings: TrailSettings,
    { snapshot, navigation, key: version }: CurrentNavigation,
  ): Promise<TrailData> {
    const { includeAnonymous, minTagUses, maxPauseMinutes } = settings;
    const key = `${version} trails ${includeAnonymous} ${minTagUses} ${maxPauseMinutes}`;
    const trails = await cachedTask(context, key, findTrailsTask, {
      snapshot,
      navigation,
      settings,
    });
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

  /** The settings, with `includeAnonymous` as the funnel decided it. */
  get appliedSettings(): Required<TrailSettings> {
    return { ...this.settings, includeAnonymous: this.trails.funnel.includesAnonymous };
  }

  get input(): TrailsInput {
    return { snapshot: this.snapshot, trails: this.trails };
  }

  /**
   * Runs a task unless it is cached. `variant` tells its inputs apart, and `input` is called only
   * to run it.
   */
  async cached<Input, Output extends object>(
    task: Task<Input, Output>,
    input: () => Input | Promise<Input>,
    variant: string = "",
  ): Promise<Output> {
    const key = `${this.key} ${task.name} ${variant}`;
    const known = this.context.cache.get<Output>(key);
    if (known) return known;
    const given = await input();
    this.context.progress(`Computing ${task.name}`, 0);
    return cachedTask(this.context, key, task, given);
  }

  traits(): Promise<UserTraits> {
    return this.cached(userTraitsTask, () => this.input);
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

  /** The cached result of a task on one subset. `more` is the rest of its input. */
  ofSubset<More extends object, Output extends object>(
    task: Task<SubsetInput & More, Output>,
    filter: TransitionFilter,
    more: More,
  ): Promise<Output> {
    const input = async (): Promise<SubsetInput & More> => ({
      ...(await this.subset(filter)),
      ...more,
    });
    return this.cached(task, input, JSON.stringify([filter, this.settings, more]));
  }
}

import { FolkscopeError } from "../basics/errors.ts";
import { METRIC_NAMES } from "../basics/ranking-metrics.ts";
import { requireCount, requireOneOf } from "../basics/refuse.ts";
import { algorithmNamed, type RecommenderChoice } from "../recommenders/registry.ts";
import type { GivenSettings } from "../recommenders/settings.ts";
import { protocolOf, type GivenProtocol, type Protocol } from "./protocol.ts";
import { DEFAULT_DEPTH } from "./rankings.ts";
import { candidatesOf, checkGrid, searchedSettings, type Search } from "./search.ts";

const MAX_RECOMMENDERS = 64;
export const MAX_SEEDS = 20;

/** Kowald (2015), sections 2 to 4. Ties follow the order of import, as they do in TagRec. */
const PAPER = {
  protocol: { minUserPosts: 20, ties: "IMPORT_ORDER" },
  algorithms:
    "MP MP_U MP_R MP_UR CF APR FOLKRANK FM PITF LDA GIRPTM BLL_C THREE_L THREE_LT THREE_LT_MPR".split(
      " ",
    ),
} as const;

export interface PlannedRecommender {
  readonly algorithm: string;
  /** Every setting, except those that the search chooses, and except a seed that the plan varies. */
  readonly settings: GivenSettings;
  /** The settings that the search chooses. */
  readonly searched: readonly string[];
  /**
   * Its name in tables: the algorithm and its notable settings, without the seed, such as
   * `BLL_C:beta=0.3`.
   */
  readonly method: string;
  /** One for each seed, or just one, with no seed, for an algorithm that makes no random choice. */
  readonly repeats: readonly { readonly label: string; readonly seed: number | null }[];
}

/** An evaluation with nothing left to a default. */
export interface Plan {
  readonly protocol: Protocol;
  readonly recommenders: readonly PlannedRecommender[];
  readonly search: Search | null;
  /** A recommender that has a seed, and was given none, is repeated with the seeds from 1 to this. */
  readonly seeds: number;
  /** How many tags each recommender is asked for. */
  readonly depth: number;
}

export interface GivenPlan {
  readonly preset?: "PAPER" | null;
  readonly protocol?: GivenProtocol | null;
  /** They are added to those of the preset. */
  readonly recommenders?: readonly RecommenderChoice[];
  readonly search?: Search | null;
  readonly seeds?: number;
  readonly depth?: number;
}

/** Checks everything that can be checked before any work is done. */
export function planOf(given: GivenPlan): Plan {
  const { search = null, seeds = 1, depth = DEFAULT_DEPTH } = given;
  const choices = [
    ...(given.preset ? PAPER.algorithms : []).map((algorithm) => ({ algorithm })),
    ...(given.recommenders ?? []),
  ];
  requireFewRecommenders(choices.length);
  requireCount("seeds", seeds);
  requireFewSeeds(seeds);
  requireCount("depth", depth);
  if (search) {
    requireCount("The search's k", search.k);
    requireOneOf("metric", search.metric, METRIC_NAMES);
    checkGrid(
      search.grid,
      choices.map(({ algorithm, ...rest }) => ({
        algorithm: algorithmNamed(algorithm),
        given: rest,
      })),
    );
  }
  return {
    protocol: protocolOfPlan(given),
    recommenders: choices.map((choice) => planRecommender(choice, search, seeds)),
    search,
    seeds,
    depth: Math.max(depth, DEFAULT_DEPTH),
  };
}

/** What is given overrides the preset. */
export function protocolOfPlan({ preset, protocol }: GivenPlan): Protocol {
  const ofPreset = preset ? PAPER.protocol : undefined;
  return protocolOf({
    ...protocol,
    minUserPosts: protocol?.minUserPosts ?? ofPreset?.minUserPosts,
    ties: protocol?.ties ?? ofPreset?.ties,
  });
}

export function requireFewRecommenders(count: number): void {
  requireAtMost(count, MAX_RECOMMENDERS, "recommenders");
}

export function requireFewSeeds(count: number): void {
  requireAtMost(count, MAX_SEEDS, "seeds");
}

function requireAtMost(count: number, most: number, things: string): void {
  if (count <= most) return;
  const message = `An experiment can have ${most} ${things}, but this one has ${count}.`;
  throw new FolkscopeError("LIMIT_EXCEEDED", message);
}

/** The input from which `planOf` makes the same plan again. */
export function writtenOut({ recommenders, ...rest }: Plan): GivenPlan {
  return {
    ...rest,
    recommenders: recommenders.map(({ algorithm, settings }) => ({ algorithm, ...settings })),
  };
}

function planRecommender(
  { algorithm: name, ...rest }: RecommenderChoice,
  search: Search | null,
  seeds: number,
): PlannedRecommender {
  const given: GivenSettings = rest;
  const algorithm = algorithmNamed(name);
  const grid = search?.grid ?? [];
  const searched = searchedSettings(algorithm, given, grid);
  const [all] = candidatesOf(algorithm, given, grid);
  const isRepeated = seeds > 1 && "seed" in all && given.seed == null;
  const fixed = Object.entries(all).filter(
    ([setting]) => !searched.includes(setting) && !(isRepeated && setting === "seed"),
  );
  // A label names the settings that differ from the default, and those that other recommenders search.
  const notable = fixed.filter(
    ([setting, value]) =>
      value !== algorithm.settings[setting].default ||
      grid.some((axis) => axis.setting === setting),
  );
  const labelWith = (settings: readonly [string, number][]): string =>
    settings.length > 0 ? `${name}:${settings.map((entry) => entry.join("=")).join()}` : name;
  return {
    algorithm: name,
    settings: Object.fromEntries(fixed),
    searched,
    method: labelWith(notable.filter(([setting]) => setting !== "seed")),
    repeats: isRepeated
      ? Array.from({ length: seeds }, (_, index) => ({
          label: labelWith([...notable, ["seed", index + 1]]),
          seed: index + 1,
        }))
      : [{ label: labelWith(notable), seed: all.seed ?? null }],
  };
}

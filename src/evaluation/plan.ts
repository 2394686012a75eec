import { FolkscopeError } from "../basics/errors.ts";
import { METRIC_NAMES } from "../basics/ranking-metrics.ts";
import { algorithmNamed, type RecommenderChoice } from "../recommenders/registry.ts";
import type { GivenSettings } from "../recommenders/settings.ts";
import {
  protocolOf,
  requireCount,
  requireOneOf,
  type GivenProtocol,
  type Protocol,
} from "./protocol.ts";
import { DEFAULT_DEPTH } from "./rankings.ts";
import { candidatesOf, checkGrid, type GridAxis, type Search } from "./search.ts";

const MAX_RECOMMENDERS = 64;

/** The protocol and the algorithms of Kowald (2015), sections 2 to 4. */
const PAPER = {
  minUserPosts: 20,
  algorithms:
    "MP MP_U MP_R MP_UR CF APR FOLKRANK FM PITF LDA GIRPTM BLL_C THREE_L THREE_LT THREE_LT_MPR".split(
      " ",
    ),
};

export interface Entrant {
  /** The algorithm's name, and the settings that set it apart: `BLL_C:beta=0.3`. */
  readonly label: string;
  readonly algorithm: string;
  /** All of them, apart from those that the search chooses. */
  readonly settings: GivenSettings;
}

/** An experiment with nothing left to a default. */
export interface Plan {
  readonly protocol: Protocol;
  readonly recommenders: readonly Entrant[];
  readonly search: Search | null;
  /** How many tags each recommender is asked for. */
  readonly depth: number;
}

export interface GivenPlan {
  readonly preset?: "PAPER" | null;
  readonly protocol?: GivenProtocol | null;
  /** Beside those of the preset. */
  readonly recommenders?: readonly RecommenderChoice[];
  readonly search?: Search | null;
  readonly depth?: number;
}

/** Checks everything that can be checked before any work is done. */
export function planOf(given: GivenPlan): Plan {
  const search = given.search ?? null;
  const grid = search?.grid ?? [];
  const preset = given.preset ? PAPER : undefined;
  const choices = [
    ...(preset?.algorithms ?? []).map((algorithm) => ({ algorithm })),
    ...(given.recommenders ?? []),
  ];
  requireFewEnough(choices.length);
  if (search) {
    requireCount("The search's k", search.k);
    requireOneOf("metric", search.metric, METRIC_NAMES);
  }
  checkGrid(
    grid,
    choices.map(({ algorithm, ...rest }) => ({
      algorithm: algorithmNamed(algorithm),
      given: rest,
    })),
  );
  const minUserPosts = given.protocol?.minUserPosts ?? preset?.minUserPosts;
  const depth = given.depth ?? DEFAULT_DEPTH;
  requireCount("depth", depth);
  return {
    protocol: protocolOf({ ...given.protocol, minUserPosts }),
    recommenders: choices.map((choice) => entrantOf(choice, grid)),
    search,
    depth,
  };
}

export function requireFewEnough(recommenders: number): void {
  if (recommenders <= MAX_RECOMMENDERS) return;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `An experiment can have ${MAX_RECOMMENDERS} recommenders, but this one has ${recommenders}.`,
  );
}

/** What `planOf` makes the same plan from again. */
export function writtenOut({ recommenders, ...rest }: Plan): GivenPlan {
  return {
    ...rest,
    recommenders: recommenders.map(({ algorithm, settings }) => ({ algorithm, ...settings })),
  };
}

function entrantOf(choice: RecommenderChoice, grid: readonly GridAxis[]): Entrant {
  const { algorithm, ...rest } = choice;
  const given: GivenSettings = rest;
  const rules = algorithmNamed(algorithm).settings;
  const [first] = candidatesOf(algorithmNamed(algorithm), given, grid);
  const isInGrid = (name: string): boolean => grid.some(({ setting }) => setting === name);
  const fixed = Object.entries(first).filter(([name]) => given[name] != null || !isInGrid(name));
  const notable = fixed.filter(([name, value]) => value !== rules[name].default || isInGrid(name));
  const suffix = notable.map((entry) => entry.join("=")).join();
  return {
    label: suffix ? `${algorithm}:${suffix}` : algorithm,
    algorithm,
    settings: Object.fromEntries(fixed),
  };
}

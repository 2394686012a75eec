// The experiment that the form describes. It stands in the address, so it can be shared.
import type {
  DescribedAlgorithmFragment,
  DescribedMetricFragment,
  ExperimentChoicesQuery,
  ExperimentPreviewQueryVariables,
  Metric,
  PlanFragment,
  ProtocolInput,
  RecommenderInput,
  SearchInput,
  SplitName,
  TieRule,
} from "../../../generated/web/operations.ts";
import type { Protocol } from "../../../reports/evaluation/wording.ts";
import type { Address, Place } from "../../state/address.tsx";
import { readPairs, readRecommender, type Recommender } from "./notation.ts";

/** The algorithms, metrics and data sets that there are, and the paper's plan. */
export type Choices = ExperimentChoicesQuery;
export type Setting = DescribedAlgorithmFragment["settings"][number];

/** Two baselines, and the three that know about time, all quick to run. */
const FIRST_CHOSEN = ["MP", "MP_UR", "GIRPTM", "BLL_C", "THREE_LT_MPR"];

export function chosenRecommenders(address: Address): Recommender[] {
  return (address.list("algorithm") ?? FIRST_CHOSEN).map(readRecommender);
}

export function chosenSplit(address: Address): SplitName {
  return (address.get("split") as SplitName | undefined) ?? "LEAVE_LAST_OUT";
}

/** The settings that a chosen algorithm has and was not given, so that a search can choose them. */
export function openSettings(address: Address, { algorithms }: Choices): Setting[] {
  const open = chosenRecommenders(address).flatMap(({ algorithm, settings: given }) => {
    const { settings = [] } = algorithms.find(({ name }) => name === algorithm) ?? {};
    return settings.filter(({ name }) => !given[name]);
  });
  return [...new Map(open.map((setting) => [setting.name, setting])).values()];
}

export function experimentOf(
  address: Address,
  choices: Choices,
): Omit<ExperimentPreviewQueryVariables, "dataset"> {
  const recommenders = chosenRecommenders(address).map(({ algorithm, settings }) => {
    const numbers = Object.entries(settings).map(([name, text]) => [name, Number(text)]);
    return { algorithm, ...Object.fromEntries(numbers) } as RecommenderInput;
  });
  const search = searchOf(address, choices);
  return { recommenders, protocol: protocolOf(address), search, seeds: address.number("seeds") };
}

/** A field that the form hides for this split or rule is left out, whatever it last held. */
function protocolOf(address: Address): ProtocolInput {
  const split = chosenSplit(address);
  const cutAt = split === "TIME_CUT" ? address.get("cutAt") : undefined;
  const sample = shareOf(address.number("sample"));
  const ties = address.get("ties") as TieRule | undefined;
  return {
    split,
    cutAt,
    testShare: split === "LEAVE_LAST_OUT" || cutAt ? undefined : shareOf(address.number("percent")),
    minUserPosts: address.number("minUserPosts"),
    core: address.number("core"),
    sample:
      sample === undefined ? undefined : { share: sample, seed: address.number("sampleSeed") },
    ties,
    tieSeed: ties === "IMPORT_ORDER" ? undefined : address.number("tieSeed"),
  };
}

function searchOf(address: Address, choices: Choices): SearchInput | undefined {
  const grid = triedValues(address, choices).map(({ name, values }) => ({ setting: name, values }));
  const metric = address.get("tuneBy") as Metric | undefined;
  return grid.length > 0 ? { grid, metric, k: address.number("tuneAt") } : undefined;
}

/** JSON cannot carry what is not a number, so the server could not name this mistake. */
export function tuningMistake(address: Address, choices: Choices): Error | undefined {
  const bad = triedValues(address, choices).find(({ values }) => !values.every(Number.isFinite));
  return (
    bad &&
    new Error(
      `The values of ${bad.title} must be numbers with spaces between them, such as 0.3 0.5.`,
    )
  );
}

function triedValues(address: Address, choices: Choices): (Setting & { values: number[] })[] {
  const tried = readPairs(address.list("tune") ?? []);
  return openSettings(address, choices).flatMap((setting) => {
    const values = tried[setting.name]?.match(/\S+/g)?.map(Number);
    return values ? { ...setting, values } : [];
  });
}

interface PlannedSearch {
  readonly grid: readonly { readonly setting: string; readonly values: readonly number[] }[];
  readonly metric: string;
  readonly k: number;
}

/** The changes to the address that make the form describe a plan. With no plan, they clear it. */
export function placeOfPlan(
  metrics: readonly DescribedMetricFragment[],
  plan?: PlanFragment,
): Place {
  const protocol = (plan?.protocol ?? {}) as Partial<Protocol>;
  const search = plan?.search as PlannedSearch | null | undefined;
  const { cutAt, sample } = protocol;
  return {
    algorithm: plan?.recommenders,
    seeds: plan?.seeds.toString(),
    split: protocol.split,
    percent: percentOf(protocol.testShare),
    cutAt:
      cutAt == null ? undefined : new Date(cutAt * 1000).toISOString().replace(/(\.000)?Z/, ""),
    minUserPosts: protocol.minUserPosts?.toString(),
    core: protocol.core?.toString(),
    sample: percentOf(sample?.share),
    sampleSeed: sample?.seed.toString(),
    ties: protocol.ties,
    tieSeed: protocol.tieSeed?.toString(),
    tune: search?.grid.map(({ setting, values }) => `${setting}=${values.join(" ")}`),
    tuneBy: metrics.find(({ name }) => name === search?.metric)?.metric,
    tuneAt: search?.k.toString(),
  };
}

// Rounding keeps 7 % from becoming 7.000000000000001 %, or the reverse.
function shareOf(percent: number | undefined): number | undefined {
  return percent === undefined ? undefined : Number((percent / 100).toPrecision(12));
}

function percentOf(share: number | null | undefined): string | undefined {
  return share == null ? undefined : String(Number((100 * share).toPrecision(12)));
}

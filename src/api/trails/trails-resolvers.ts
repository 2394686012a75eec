import { suggestionsTask } from "../../compute/trails/index-tasks.ts";
import { subjectOf } from "../../compute/trails/report.ts";
import { ordersTask, statisticsTask } from "../../compute/trails/subset-tasks.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import { Names } from "../../folksonomy/names.ts";
import type {
  TrailsOrdersArgs,
  TrailsResolvers,
  TrailsSuggestedHypothesesArgs,
} from "../../generated/graphql/index.ts";
import type { ChainOrder } from "../../trails/chain-orders.ts";
import { CONCENTRATION, defaultConcentrations } from "../../trails/concentrations.ts";
import { supportedHypotheses } from "../../trails/hypotheses/requirements.ts";
import type { SuggestedHypothesis } from "../../trails/hypotheses/suggest-hypotheses.ts";
import type { UserAttribute } from "../../trails/navigation.ts";
import { PAGE_TYPES } from "../../trails/pages.ts";
import type { CursorScope } from "../entities/cursor.ts";
import { partOfList, type ListConnection } from "../entities/list-connection.ts";
import { subsetFilter } from "./arguments.ts";
import { checkHypotheses } from "./check-hypotheses.ts";
import { describeSubsets, type DescribedSubsetSource } from "./described-subsets.ts";
import { rendering } from "./rendering.ts";
import { transitionCounts } from "./transition-counts.ts";

interface VisitorAttribute {
  readonly name: string;
  readonly examples: readonly string[];
}

const EXAMPLES_OF_ATTRIBUTE = 20;

export type TrailsSource = TrailData;
export type SuggestedHypothesisConnectionSource = ListConnection<SuggestedHypothesis>;
export type DescribedSubsetConnectionSource = ListConnection<DescribedSubsetSource>;
export type VisitorAttributeConnectionSource = ListConnection<VisitorAttribute>;

export const trailsResolvers: TrailsResolvers = {
  states: ({ trails }) => trails.states.pages.type.length,
  requests: ({ trails }) => trails.funnel.requests,
  funnel: ({ trails }) => trails.funnel.steps,
  settings: (data) => data.appliedSettings,
  hypotheses: ({ trails }) =>
    trails.transitions.link.length > 0 ? supportedHypotheses(trails.states) : [],
  concentration: ({ trails }) => ({
    ...CONCENTRATION,
    defaults: defaultConcentrations(trails.states.pages.type.length),
  }),
  pageTypes: ({ trails }) => PAGE_TYPES.filter((_, type) => trails.states.types.includes(type)),
  linkTypes: ({ trails }) => trails.transitions.linkTypes,
  async suggestedHypotheses(data, args) {
    const hasTransitions = data.trails.transitions.link.length > 0;
    const all = hasTransitions ? await data.cached(suggestionsTask, () => data.input) : [];
    return listHypotheses(all, args, scopeOf(data, "suggested hypotheses"));
  },
  async checkedHypotheses(data, args) {
    const all = await checkHypotheses(data, args.hypotheses);
    return listHypotheses(all, args, scopeOf(data, "checked hypotheses"));
  },
  async subsets(data, { filter, where, ...part }) {
    const all = await describeSubsets(data, where);
    const wanted = all.filter((one) => fits(filter?.hasTransitions, one.transitions > 0));
    return partOfList(wanted, part, scopeOf(data, "subsets"));
  },
  visitorAttributes(data, { filter, ...part }) {
    const wanted = [...data.navigation.attributes]
      .filter(([name]) => filter?.names?.includes(name) ?? true)
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([name, attribute]) => ({ name, examples: examplesOf(attribute) }));
    return partOfList(wanted, part, scopeOf(data, "visitor attributes"));
  },
  statistics: (data, args) => data.ofSubset(statisticsTask, subsetFilter(args), {}),
  transitionCounts,
  orders: ordersOf,
  async orderChart(data, args) {
    const subject = { ...subjectOf(data, Boolean(args.where)), subset: args.subset };
    return (await rendering()).orderChart(subject, await ordersOf(data, args));
  },
};

function ordersOf(data: TrailData, args: TrailsOrdersArgs): Promise<ChainOrder[]> {
  return data.ofSubset(ordersTask, subsetFilter(args), { upTo: args.upTo });
}

function listHypotheses(
  all: readonly SuggestedHypothesis[],
  { filter, ...part }: TrailsSuggestedHypothesesArgs,
  scope: CursorScope,
): SuggestedHypothesisConnectionSource {
  const wanted = all.filter(
    (one) => fits(filter?.isFromPaper, one.isFromPaper) && fits(filter?.isSupported, !one.obstacle),
  );
  return partOfList(wanted, part, scope);
}

function examplesOf({ values }: UserAttribute): string[] {
  const names = new Names(values);
  const length = Math.min(names.size, EXAMPLES_OF_ATTRIBUTE);
  return Array.from({ length }, (_, id) => names.nameOf(id));
}

function fits(wanted: boolean | null | undefined, actual: boolean): boolean {
  return (wanted ?? actual) === actual;
}

function scopeOf({ dataset }: TrailData, list: string): CursorScope {
  return { table: list, datasetId: dataset.id, order: "position" };
}

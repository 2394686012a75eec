import { ifDataAllows } from "../../compute/trails/comparison.ts";
import { suggestionsTask } from "../../compute/trails/index-tasks.ts";
import { subjectOf } from "../../compute/trails/report.ts";
import { ordersTask, statisticsTask } from "../../compute/trails/subset-tasks.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { TrailsOrdersArgs, TrailsResolvers } from "../../generated/graphql/index.ts";
import type { ChainOrder } from "../../trails/chain-orders.ts";
import { supportedHypotheses } from "../../trails/hypotheses/requirements.ts";
import type { SuggestedHypothesis } from "../../trails/hypotheses/suggest-hypotheses.ts";
import { SUBSET_LABELS, TRAIL_SUBSETS, type TrailSubset } from "../../trails/subsets.ts";
import type { CursorScope } from "../entities/cursor.ts";
import { subsetFilter } from "./arguments.ts";
import { partOfList, type ListConnection } from "../entities/list-connection.ts";
import { rendering } from "./rendering.ts";
import { transitionCounts } from "./transition-counts.ts";

interface DescribedSubset {
  readonly subset: TrailSubset;
  readonly title: string;
  readonly explanation: string;
  readonly transitions: number;
  readonly obstacle: string | undefined;
}

export type TrailsSource = TrailData;
export type SuggestedHypothesisConnectionSource = ListConnection<SuggestedHypothesis>;
export type DescribedSubsetConnectionSource = ListConnection<DescribedSubset>;

export const trailsResolvers: TrailsResolvers = {
  states: ({ trails }) => trails.states.pages.type.length,
  requests: ({ trails }) => trails.funnel.requests,
  funnel: ({ trails }) => trails.funnel.steps,
  settings: (data) => data.appliedSettings,
  hypotheses: ({ trails }) =>
    trails.transitions.link.length > 0 ? supportedHypotheses(trails.states) : [],
  async suggestedHypotheses(data, { filter, ...part }) {
    const hasTransitions = data.trails.transitions.link.length > 0;
    const all = hasTransitions ? await data.remember(suggestionsTask, () => data.input) : [];
    const wanted = all.filter(
      (one) =>
        fits(filter?.isFromPaper, one.isFromPaper) && fits(filter?.isSupported, !one.obstacle),
    );
    return partOfList(wanted, part, scopeOf(data, "suggested hypotheses"));
  },
  async subsets(data, { filter, ...part }) {
    const all = await Promise.all(TRAIL_SUBSETS.map((subset) => describeSubset(data, subset)));
    const wanted = all.filter((one) => fits(filter?.hasTransitions, one.transitions > 0));
    return partOfList(wanted, part, scopeOf(data, "subsets"));
  },
  statistics: (data, args) => data.ofSubset(statisticsTask, subsetFilter(args), {}),
  transitionCounts,
  orders: ordersOf,
  async orderChart(data, args) {
    const subject = { ...subjectOf(data, Boolean(args.where)), subset: args.subset ?? "OVERALL" };
    return (await rendering()).orderChart(subject, await ordersOf(data, args));
  },
};

function ordersOf(data: TrailData, args: Partial<TrailsOrdersArgs>): Promise<ChainOrder[]> {
  return data.ofSubset(ordersTask, subsetFilter(args), { upTo: args.upTo! });
}

async function describeSubset(data: TrailData, subset: TrailSubset): Promise<DescribedSubset> {
  const [title, explanation] = SUBSET_LABELS[subset];
  const { result, reason } = await ifDataAllows(data.ofSubset(statisticsTask, { subset }, {}));
  return { subset, title, explanation, transitions: result?.transitions ?? 0, obstacle: reason };
}

function fits(wanted: boolean | null | undefined, actual: boolean): boolean {
  return (wanted ?? actual) === actual;
}

function scopeOf({ dataset }: TrailData, list: string): CursorScope {
  return { table: list, datasetId: dataset.id, order: "position" };
}

import { checkChoices, curvesOf, ifDataAllows } from "../../compute/trails/comparison.ts";
import { statisticsTask } from "../../compute/trails/subset-tasks.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { DescribedSubsetResolvers } from "../../generated/graphql/index.ts";
import { headlineOf } from "../../trails/headline.ts";
import { SUBSET_LABELS } from "../../trails/subset-labels.ts";
import { TRAIL_SUBSETS, type TrailSubset } from "../../trails/subsets.ts";
import type { TransitionFilter } from "../../trails/transition-filter.ts";
import { subsetFilter, type SubsetArguments } from "./arguments.ts";

export interface DescribedSubsetSource {
  readonly data: TrailData;
  readonly filter: TransitionFilter;
  readonly subset: TrailSubset;
  readonly family: string;
  readonly title: string;
  readonly explanation: string;
  readonly transitions: number;
  readonly obstacle: string | undefined;
}

export function describeSubsets(
  data: TrailData,
  where: SubsetArguments["where"],
): Promise<DescribedSubsetSource[]> {
  return Promise.all(
    TRAIL_SUBSETS.map(async (subset) => {
      const [family, title, explanation] = SUBSET_LABELS[subset];
      const filter = subsetFilter({ subset, where });
      const { result, reason } = await ifDataAllows(data.ofSubset(statisticsTask, filter, {}));
      const transitions = result?.transitions ?? 0;
      return { data, filter, subset, family, title, explanation, transitions, obstacle: reason };
    }),
  );
}

export const describedSubsetResolvers: DescribedSubsetResolvers = {
  async headline({ data, filter, obstacle }, args) {
    if (obstacle) return null;
    const { hypotheses, concentrations } = await checkChoices(data, args);
    return headlineOf(await curvesOf({ data, filter, hypotheses, concentrations }), concentrations);
  },
};

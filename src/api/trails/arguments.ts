import { TrailData } from "../../compute/trails/trail-data.ts";
import type { TransitionFilter as FilterInput } from "../../generated/graphql/index.ts";
import type { Dataset } from "../../store/datasets.ts";
import { trailSettings, type GivenSettings } from "../../trails/settings.ts";
import type { TrailSubset } from "../../trails/subsets.ts";
import { checkFilter, type TransitionFilter } from "../../trails/transition-filter.ts";
import type { Context } from "../context.ts";
import { visibleNavigation } from "./visible-navigation.ts";

export async function openTrails(
  context: Context,
  dataset: Dataset,
  settings?: GivenSettings | null,
): Promise<TrailData> {
  return TrailData.open(
    context,
    dataset,
    trailSettings(settings),
    await visibleNavigation(context, dataset),
  );
}

export interface SubsetArguments {
  readonly subset: TrailSubset;
  readonly where?: FilterInput | null;
}

export function subsetFilter({ subset, where }: SubsetArguments): TransitionFilter {
  return { subset, and: where ? [filterOf(where)] : undefined };
}

export function filterOf(input: FilterInput): TransitionFilter {
  return checkFilter(inSeconds(input));
}

function inSeconds({ from, before, and, or, not, ...others }: FilterInput): TransitionFilter {
  return {
    ...others,
    from: from && from.getTime() / 1000,
    before: before && before.getTime() / 1000,
    and: and?.map(inSeconds),
    or: or?.map(inSeconds),
    not: not && inSeconds(not),
  };
}

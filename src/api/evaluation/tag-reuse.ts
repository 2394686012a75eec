import {
  measureReuseByContext,
  measureTagReuse,
  type PostSelection,
} from "../../compute/tasks/tag-statistics.ts";
import { runTask } from "../../compute/task.ts";
import type { ReuseCurve } from "../../folksonomy/reuse-curve.ts";
import type { TagReuse } from "../../folksonomy/tag-reuse.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { datasetTitle } from "../../reports/evaluation/wording.ts";
import { reuseBinTable, reuseChart, reuseNotice, reuseTable } from "../../reports/tag-reuse.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Context } from "../context.ts";

export interface TagReuseSource extends TagReuse {
  readonly title: string;
  /** Computed only if it is asked for. */
  readonly measureContext: () => Promise<ReuseCurve>;
}

export async function tagReuseOf(
  context: Context,
  dataset: Dataset,
  posts: PostSelection,
): Promise<TagReuseSource> {
  let byContext: Promise<ReuseCurve> | undefined;
  return {
    ...(await runTask(context, measureTagReuse, posts)),
    title: datasetTitle({ dataset: dataset.name, isSimulated: dataset.simulated }),
    measureContext: () => (byContext ??= runTask(context, measureReuseByContext, posts)),
  };
}

export const tagReuseResolvers: Resolvers["TagReuse"] = {
  byContext: ({ measureContext }) => measureContext(),
  notice: reuseNotice,
  async table(reuse, { of, format }) {
    const { renderTable } = await import("../../reports/render-table.ts");
    const tableOf = of === "BINS" ? reuseBinTable : reuseTable;
    return renderTable(tableOf(reuse.title, reuse, await reuse.measureContext()), format);
  },
  async plot({ title, byFrequency, byRecency, measureContext }, { of }) {
    const { lineChartSvg } = await import("../../reports/line-chart.ts");
    const curve =
      of === "CONTEXT"
        ? await measureContext()
        : { FREQUENCY: byFrequency, RECENCY: byRecency }[of];
    return lineChartSvg(reuseChart(title, of, curve));
  },
};

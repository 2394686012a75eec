// Resampling or fitting one subset takes long enough to be worth handing to another process.
import type { TrailSettings } from "../../trails/settings.ts";
import { currentNavigation } from "../current-navigation.ts";
import { requireUnchanged, runAnywhere, type ShardInput, type ShardKind } from "../shards.ts";
import { runTask, type Task } from "../task.ts";
import { predictedSubset, type Comparison } from "./comparison.ts";
import { mixtureTask, stabilityTask, type PredictedSubset } from "./subset-tasks.ts";
import { TrailData } from "./trail-data.ts";

/** All that another process needs to set the same comparison up again. */
interface AnalysisInput<Options> extends ShardInput, Pick<Comparison, "filter" | "hypotheses"> {
  readonly settings: TrailSettings;
  /** The key of the job's `TrailData`, which tells whether that process has the same data. */
  readonly key: string;
  readonly options: Options;
}

interface AnalysisShard<Options, Output> extends ShardKind<AnalysisInput<Options>, Output> {
  runOn(data: TrailData, input: AnalysisInput<Options>): Promise<Output>;
}

function analysisShard<Options, Output>(
  task: Task<PredictedSubset & { options: Options }, Output>,
): AnalysisShard<Options, Output> {
  return {
    name: task.name,
    async run(context, dataset, input) {
      const navigation = await currentNavigation(context, dataset);
      const data = await TrailData.open(context, dataset, input.settings, navigation);
      requireUnchanged(data.key, input.key);
      return this.runOn(data, input);
    },
    runOn: async (data, { filter, hypotheses, options }) =>
      runTask(data.context, task, {
        ...(await predictedSubset({ data, filter, hypotheses })),
        options,
      }),
  };
}

export const stabilityShard = analysisShard(stabilityTask);
export const mixtureShard = analysisShard(mixtureTask);

export function runAnalysis<Options, Output>(
  shard: AnalysisShard<Options, Output>,
  { data, filter, hypotheses }: Comparison,
  options: Options,
): Promise<Output> {
  const { context, settings, key } = data;
  const { id, name, version } = data.dataset;
  const input = { dataset: { id, name, version }, settings, key, filter, hypotheses, options };
  return runAnywhere(context, shard, input, () => shard.runOn(data, input));
}

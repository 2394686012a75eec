// Resampling or fitting one subset takes long enough to be worth handing to another process.
import type { TrailSettings } from "../../trails/settings.ts";
import { currentNavigation } from "../current-navigation.ts";
import { datasetOfShard, requireSameData, type DatasetVersion, type ShardKind } from "../shards.ts";
import type { Task } from "../task.ts";
import { predictedSubset, type Comparison } from "./comparison.ts";
import { mixtureTask, stabilityTask, type PredictedSubset } from "./subset-tasks.ts";
import { TrailData } from "./trail-data.ts";

/** All that another process needs to set the same comparison up again. */
interface ShardInput<Options> extends Pick<Comparison, "filter" | "hypotheses"> {
  readonly dataset: DatasetVersion;
  readonly settings: TrailSettings;
  readonly key: string;
  readonly options: Options;
}

interface AnalysisShard<Options, Output> extends ShardKind<ShardInput<Options>, Output> {
  readonly task: Task<PredictedSubset & { options: Options }, Output>;
}

function analysisShard<Options, Output>(
  task: AnalysisShard<Options, Output>["task"],
): AnalysisShard<Options, Output> {
  return {
    name: task.name,
    task,
    async run(context, { dataset, settings, key, options, ...compared }) {
      const found = await datasetOfShard(context, dataset);
      const data = await TrailData.open(
        context,
        found,
        settings,
        await currentNavigation(context, found),
      );
      requireSameData(data.key, key);
      return data.run(task, { ...(await predictedSubset({ data, ...compared })), options });
    },
  };
}

export const stabilityShard = analysisShard(stabilityTask);
export const mixtureShard = analysisShard(mixtureTask);

/** In a job, any process may take the analysis. Otherwise, or if none answers, it runs here. */
export async function runOrShare<Options, Output>(
  shard: AnalysisShard<Options, Output>,
  comparison: Comparison,
  options: Options,
): Promise<Output> {
  const { data, filter, hypotheses } = comparison;
  const { context, settings, key } = data;
  const { id, name, version } = data.dataset;
  const input = { dataset: { id, name, version }, settings, key, filter, hypotheses, options };
  const answer = await context.shards?.ask(shard, input, context.progress);
  return answer ?? data.run(shard.task, { ...(await predictedSubset(comparison)), options });
}

import type { MixtureFit, MixtureSettings } from "../../trails/analysis/fit-mixture.ts";
import type { ResamplingSettings } from "../../trails/analysis/ranking-stability.ts";
import type { TransitionFilter } from "../../trails/transition-filter.ts";
import type { Task } from "../task.ts";
import { mixtureTask, stabilityTask, type Predicted, type SubsetInput } from "./subset-tasks.ts";
import { studyShard, type Study, type StudyShard } from "./study.ts";

export interface Subject {
  readonly filter: TransitionFilter;
  readonly hypotheses: readonly string[];
}

export async function predicted(
  study: Study,
  { filter, hypotheses }: Subject,
): Promise<SubsetInput & Predicted> {
  const [subset, ...predictions] = await Promise.all([
    study.subset(filter),
    ...hypotheses.map((hypothesis) => study.predict(hypothesis)),
  ]);
  return { ...subset, predictions };
}

/** Work on one subset that takes long enough to be a shard of a job. */
class Analysis<Settings, Output> {
  readonly shard: StudyShard<{ subject: Subject; settings: Settings }, Output>;
  private readonly task: Task<SubsetInput & Predicted & Settings, Output>;

  constructor(task: Task<SubsetInput & Predicted & Settings, Output>) {
    this.task = task;
    this.shard = studyShard(task.name, (study, { subject, settings }) =>
      this.of(study, subject, settings),
    );
  }

  async of(study: Study, subject: Subject, settings: Settings): Promise<Output> {
    // The predictions come first, so that the shard finds them finished.
    const input = await predicted(study, subject);
    const answer = await study.inShard(this.shard, { subject, settings });
    return answer ?? study.run(this.task, { ...input, ...settings });
  }
}

export const stability = new Analysis<
  ResamplingSettings,
  Awaited<ReturnType<typeof stabilityTask.run>>
>(stabilityTask);
export const mixture = new Analysis<MixtureSettings, MixtureFit>(mixtureTask);

import { useState, type ReactNode } from "react";
import {
  ExperimentChoicesDocument,
  RunsDocument,
  type RunExperimentMutation,
} from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { JobStatus } from "../jobs/job-status.tsx";
import { useJob } from "../jobs/use-job.ts";
import { Panel } from "../parts/panel.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { To, useAddress } from "../state/address.tsx";
import "./experiments.css";
import { RunsPanel } from "./results/runs-panel.tsx";
import { ShownRuns } from "./results/shown-runs.tsx";
import { SetupPanel } from "./setup/setup-panel.tsx";

export function ExperimentsView({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const { data: choices, failure } = useData(ExperimentChoicesDocument, {});
  const latest = useData(RunsDocument, { dataset: dataset.name, first: 1, offset: 0 });
  const job = useJob<RunExperimentMutation>(`experiment ${dataset.name}`, ({ runExperiment }) =>
    // A job that was interrupted after storing its runs has no answer. The latest run is shown then.
    address.change({ run: runExperiment?.evaluations.map(({ run }) => String(run?.id)) }),
  );
  // Opening the view scrolls nowhere, but runs that are chosen or finish later come into view.
  const [firstChosen] = useState(address.list("run")?.join());
  if (failure ?? latest.failure) return <Problem failure={failure ?? latest.failure} />;
  if (!choices || !latest.data) return <Waiting />;

  const hasPosts = choices.datasets.some(
    ({ name, statistics }) => name === dataset.name && statistics.posts > 0,
  );
  const latestIds = latest.data.dataset?.runs.map(({ id }) => id) ?? [];
  const ids = address.list("run")?.map(Number).filter(Number.isInteger) ?? latestIds;
  if (!hasPosts && latestIds.length === 0) {
    return (
      <Empty>
        {dataset.name} has no posts, so there are no tags to predict. Choose another data set,{" "}
        <To place={{ view: "import", into: dataset.name }}>import posts</To>, or study its{" "}
        <To place={{ view: "trails" }} resumes>
          trails
        </To>
        .
      </Empty>
    );
  }
  return (
    <div className={ids.length > 0 ? "sidebar results-first" : "sidebar"}>
      <SetupPanel dataset={dataset} choices={choices} job={job} />
      <div className="stack experiment-results">
        <JobStatus job={job} />
        {ids.length > 0 ? (
          <ShownRuns
            ids={ids}
            choices={choices}
            isRevealed={address.list("run")?.join() !== firstChosen}
          />
        ) : (
          <Introduction />
        )}
        {latestIds.length > 0 && <RunsPanel dataset={dataset} shown={ids} />}
      </div>
    </div>
  );
}

function Introduction(): ReactNode {
  return (
    <Panel title="How an experiment works">
      <ol className="steps">
        <li>Some posts are hidden: by default, the latest of each user.</li>
        <li>Each algorithm learns from the other posts, and suggests tags for the hidden ones.</li>
        <li>Its suggestions are scored against the tags that the users really gave.</li>
      </ol>
      <p>
        Press <strong>Run</strong> to see which algorithm does best, and whether its lead could be
        chance. The run goes on if you leave, and is stored.
      </p>
    </Panel>
  );
}

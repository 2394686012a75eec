import type { ReactNode } from "react";
import { useAddress } from "../state/address.tsx";
import type { ViewProps } from "../parts/view.ts";
import { ExperimentForm } from "./experiment-form.tsx";
import { FindingsPanel } from "./findings-panel.tsx";
import { RunsPanel } from "./runs-panel.tsx";
import { StoredRunsPanel } from "./stored-runs-panel.tsx";

export function ExperimentsView({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const [job, runs] = [address.get("job"), address.list("run") ?? []];
  return (
    <>
      <ExperimentForm dataset={dataset} />
      {job && <FindingsPanel key={job} job={job} />}
      {runs.length > 0 && <StoredRunsPanel dataset={dataset} ids={runs.map(Number)} />}
      <RunsPanel dataset={dataset} />
    </>
  );
}

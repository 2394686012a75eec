import type { ReactNode } from "react";
import { RepeatRunDocument, type RepeatRunQuery } from "../../../generated/web/operations.ts";
import { Form } from "../../controls/form.tsx";
import { JobStatus } from "../../jobs/job-status.tsx";
import { startJob } from "../../jobs/job-store.ts";
import { useJob } from "../../jobs/use-job.ts";
import { DataTable } from "../../parts/data-table.tsx";
import { Notice } from "../../parts/states.tsx";
import { listed } from "../../parts/view.ts";
import { readTable, type Run } from "./run.ts";

/** The tables that need the recommended tags. A run does not keep those, so it is repeated. */
export function RepeatRun({ run: { id, dataset, manifest } }: { run: Run }): ReactNode {
  const job = useJob<RepeatRunQuery>(`repeat ${dataset.name} ${id}`);
  const repeat = job.result?.data.dataset?.repeatEvaluation;

  function start(): void {
    job.start({
      title: `Repeat of run ${id}`,
      place: { view: "experiments", dataset: dataset.name, run: String(id), tab: "lists" },
      input: undefined,
      send: () => startJob(RepeatRunDocument, { dataset: dataset.name, manifest }),
    });
  }

  if (!repeat) {
    return (
      <>
        <Form
          className="stack"
          action={`Repeat run ${id}`}
          onSubmit={start}
          isBusy={job.isUnderWay}
        >
          <p>
            Coverage, novelty and diversity need the recommended tags, which a run does not keep. A
            repeat makes them again, and checks that they are the same.
          </p>
        </Form>
        <JobStatus job={job} />
      </>
    );
  }
  const { beyondAccuracy, calibration } = repeat.findings.titled;
  const differing = repeat.differingResults ?? [];
  return (
    <>
      {differing.length === 0 ? (
        <Notice tone="success">The repeat of run {id} gave exactly the same lists.</Notice>
      ) : (
        <Notice tone="warning">
          In the repeat of run {id}, the lists of {listed(differing)} differ from the stored run's.
        </Notice>
      )}
      <DataTable name="beyond accuracy" about={{ Run: id }} table={readTable(beyondAccuracy)} />
      {readTable(calibration).rows.length > 0 && (
        <DataTable name="calibration" about={{ Run: id }} table={readTable(calibration)} />
      )}
    </>
  );
}

import type { ReactNode } from "react";
import {
  MatrixCoverageDocument,
  type ImportFilesMutation,
  type ImportReportFragment,
} from "../../generated/web/operations.ts";
import { useScope } from "../api/scopes.ts";
import { useData } from "../api/use-data.ts";
import { JobStatus } from "../jobs/job-status.tsx";
import type { Job } from "../jobs/use-job.ts";
import { DataTable, titled } from "../parts/data-table.tsx";
import { Panel } from "../parts/panel.tsx";
import { Results } from "../parts/results.tsx";
import { Reveal } from "../parts/reveal.tsx";
import { Notice } from "../parts/states.tsx";
import { count, counted, listed } from "../parts/view.ts";
import { To } from "../state/address.tsx";
import { FileReports, RowCounts } from "./file-reports.tsx";

/** The latest import: its progress after a reload, and then its report. */
export function StoredPanel({ job }: { job: Job<ImportFilesMutation, string> }): ReactNode {
  return (
    <Panel title={job.record?.title ?? ""}>
      <JobStatus job={job} />
      {job.result && <Stored dataset={job.result.input} report={job.result.data.importFiles} />}
    </Panel>
  );
}

function Stored({ dataset, report }: { dataset: string; report: ImportReportFragment }): ReactNode {
  const mayResearch = useScope("RESEARCH");
  if (!report.stored) return null;
  const { newPosts, assignments, newAssignments, requests, newRequests } = report.stored;
  const { beliefs, changedBeliefs } = report.stored;
  const news = [
    assignments > 0 && counted(newPosts, "new post"),
    assignments > 0 && counted(newAssignments, "new tag assignment"),
    requests > 0 && counted(newRequests, "new request"),
    beliefs > 0 && counted(changedBeliefs, "new or changed matrix cell"),
  ].filter((text) => text !== false);
  const known = assignments - newAssignments + requests - newRequests;
  const views = {
    datasets: "Overview",
    browse: "Browse",
    ...(assignments > 0 && { recommend: "Recommend tags", experiments: "Run an experiment" }),
    ...(requests + beliefs > 0 && { trails: "Compare hypotheses" }),
  };
  return (
    <>
      <Reveal>
        <Notice tone="success">
          Stored {news.length > 0 ? listed(news) : "the files"} in {dataset}.
          {known > 0 && ` Repeats of what it had: ${count(known)}.`}
        </Notice>
        <nav className="next-steps" aria-label="Next steps">
          {Object.entries(views).map(([view, label]) => (
            <To key={view} place={{ view, dataset }}>
              {label}
            </To>
          ))}
        </nav>
      </Reveal>
      <RowCounts report={report} />
      {beliefs > 0 && mayResearch && <MatrixCoverage dataset={dataset} />}
      <FileReports report={report} />
    </>
  );
}

/** A matrix whose names are spelt unlike the trails' would otherwise lose its cells unnoticed. */
function MatrixCoverage({ dataset }: { dataset: string }): ReactNode {
  return (
    <Results of={useData(MatrixCoverageDocument, { dataset })}>
      {(data) => {
        const matrices = data.dataset?.trails.matrices.nodes ?? [];
        const table = {
          caption: `The belief matrices of ${dataset}`,
          columns: titled("Matrix", "Cells", "Lost cells", "Pages that are no states"),
          rows: matrices.map(({ name, cells, cellsWithoutState, pagesWithoutState }) => [
            name,
            cells,
            cellsWithoutState,
            pagesWithoutState.join(", "),
          ]),
        };
        return (
          <>
            {matrices.some(({ cellsWithoutState }) => cellsWithoutState > 0) && (
              <Notice tone="warning">
                Some cells name a page that no trail visits and no list of states names. They count
                in no comparison until one does.
              </Notice>
            )}
            <DataTable table={table} />
          </>
        );
      }}
    </Results>
  );
}

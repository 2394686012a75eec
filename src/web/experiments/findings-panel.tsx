import type { ReactNode } from "react";
import type {
  RepeatExperimentQuery,
  RunExperimentMutation,
} from "../../generated/web/operations.ts";
import type { Cell, Table, TableColumn } from "../../reports/table.ts";
import { DataTable } from "../parts/data-table.tsx";
import { download } from "../parts/downloads.tsx";
import { Figure } from "../parts/figure.tsx";
import { Job } from "../parts/job.tsx";
import { Panel } from "../parts/panel.tsx";
import { Empty } from "../parts/states.tsx";

export function FindingsPanel({ job }: { job: string }): ReactNode {
  return (
    <Panel title="Results">
      <Job<Partial<RunExperimentMutation & RepeatExperimentQuery>> id={job}>
        {({ runEvaluation, dataset }) => {
          const findings = runEvaluation ?? dataset?.repeatEvaluation;
          if (!findings) return <Empty>This job was no experiment.</Empty>;
          return (
            <div className="columns">
              <Figure
                name="precision-recall"
                description="Precision against recall, for lists of 1 to 10 tags"
                svg={findings.precisionRecallPlot}
              />
              <div className="stack">
                <DataTable name="accuracy" table={tableOf(findings.accuracy, "highest")} />
                <details>
                  <summary>Coverage, novelty, diversity and costs</summary>
                  <DataTable name="beyond-accuracy" table={tableOf(findings.beyondAccuracy)} />
                  <DataTable name="costs" table={tableOf(findings.costs)} />
                </details>
                <p>
                  <button
                    type="button"
                    onClick={() => download("manifest.json", findings.manifest)}
                  >
                    Download the manifest
                  </button>
                </p>
              </div>
            </div>
          );
        }}
      </Job>
    </Panel>
  );
}

/** A table from the API's JSON format, in which each row is an object by column title. */
function tableOf(json: string, best?: TableColumn["best"]): Table {
  const { caption, rows, notes } = JSON.parse(json) as {
    caption: string;
    rows: Record<string, Cell>[];
    notes: string[];
  };
  const columns = Object.keys(rows[0]).map((title) => ({ title, digits: 3, best }));
  return { caption, notes, columns, rows: rows.map((row) => Object.values(row)) };
}

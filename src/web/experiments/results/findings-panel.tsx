import type { ReactNode } from "react";
import { AccuracyDocument } from "../../../generated/web/operations.ts";
import { useData } from "../../api/use-data.ts";
import { Select } from "../../controls/select.tsx";
import { Tabs } from "../../controls/tabs.tsx";
import { Figure } from "../../parts/figure.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Results } from "../../parts/results.tsx";
import { Notice } from "../../parts/states.tsx";
import { boundTo, useAddress } from "../../state/address.tsx";
import { LENGTHS, metricOptions, USUAL_MEASURES, type Measure } from "../measures.ts";
import type { Choices } from "../setup/setup.ts";
import { AccuracyTable, rankedRows } from "./accuracy-table.tsx";
import { Breakdown, Differences, FindingsTable } from "./detail-tables.tsx";
import { RepeatRun } from "./repeat-run.tsx";
import { RunRecord } from "./run-record.tsx";
import { readTable, settingsOf, titleOfRuns, type Run } from "./run.ts";
import { Verdict } from "./verdict.tsx";

interface FindingsProps {
  /** All on the same test posts. */
  readonly runs: readonly Run[];
  readonly measure: Measure;
  readonly choices: Choices;
  /** Further controls. */
  readonly children: ReactNode;
}

export function FindingsPanel({ runs, measure, choices, children }: FindingsProps): ReactNode {
  const address = useAddress();
  const { metric, k } = measure;
  const others = USUAL_MEASURES.filter((usual) => usual.metric !== metric || usual.k !== k);
  const variables = {
    dataset: runs[0].dataset.name,
    ids: runs.map(({ id }) => id),
    measures: [{ metric, k }, ...others],
  };
  const hasOnlyMeans = runs[0].testSetDigest === null;
  const loading = useData(AccuracyDocument, variables, hasOnlyMeans);
  const records = runs.map((run) => <RunRecord key={run.id} run={run} metrics={choices.metrics} />);

  function findings(cells: string, plot: string): ReactNode {
    const table = readTable(cells);
    const ranked = rankedRows(table);
    const about = {
      Run: variables.ids.length === 1 ? variables.ids[0] : `runs ${variables.ids.join(", ")}`,
    };
    const details = { runs, measure, about };
    const accuracy = (
      <>
        <AccuracyTable table={{ ...table, rows: ranked }} about={about} metrics={choices.metrics} />
        <Figure
          name="precision and recall"
          about={about}
          description="Precision against recall, for lists of 1 to 10 tags"
          svg={plot}
        />
      </>
    );
    const titles = ranked.map(([title]) => title as string);
    const isTuned = runs.some((run) => settingsOf(run).search);
    const tabs = [
      { id: "accuracy", title: "Accuracy", content: accuracy },
      titles.length > 1 && {
        id: "differences",
        title: "Differences",
        content: <Differences {...details} titles={titles} />,
      },
      { id: "groups", title: "By group", content: <Breakdown {...details} /> },
      isTuned && {
        id: "tuning",
        title: "Tuning",
        content: <FindingsTable {...details} of="SEARCH" name="tuning" />,
      },
      {
        id: "costs",
        title: "Costs",
        content: <FindingsTable {...details} of="COSTS" name="costs" />,
      },
      {
        id: "lists",
        title: "Beyond accuracy",
        content: runs.map((run) => <RepeatRun key={run.id} run={run} />),
      },
      { id: "record", title: "Record", content: records },
    ];
    return (
      <>
        <Verdict ranked={ranked} measure={measure} />
        <Tabs label="Results" name="tab" tabs={tabs.filter((tab) => tab !== false)} />
      </>
    );
  }

  return (
    <Panel
      title="Results"
      hint={titleOfRuns(runs)}
      behind={{ query: AccuracyDocument, variables }}
      isBusy={loading.isLoading}
      controls={
        <>
          {children}
          <Select
            label="Rank by"
            options={metricOptions(choices.metrics)}
            {...boundTo(address, "metric")}
            value={metric}
          />
          <Select
            label="Tags in a list (k)"
            options={LENGTHS.map(String).map((value) => ({ value, label: value }))}
            {...boundTo(address, "k")}
            value={String(k)}
          />
        </>
      }
    >
      {hasOnlyMeans ? (
        <>
          <Notice>
            This run is from a version that stored only means. Run it again for intervals and tests.
          </Notice>
          {records}
        </>
      ) : (
        <Results of={loading} waiting="Testing the differences…">
          {({ dataset }) =>
            dataset &&
            findings(
              dataset.compareRuns.titled.table,
              dataset.compareRuns.titled.precisionRecallPlot,
            )
          }
        </Results>
      )}
    </Panel>
  );
}

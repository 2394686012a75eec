import type { ReactNode } from "react";
import { ShownRunsDocument } from "../../../generated/web/operations.ts";
import { useData } from "../../api/use-data.ts";
import { Select } from "../../controls/select.tsx";
import { Results } from "../../parts/results.tsx";
import { Reveal } from "../../parts/reveal.tsx";
import { Notice } from "../../parts/states.tsx";
import { listed } from "../../parts/view.ts";
import { boundTo, useAddress } from "../../state/address.tsx";
import { chosenMeasure, LENGTHS, metricOptions } from "../measures.ts";
import type { Choices } from "../setup/setup.ts";
import { FindingsPanel } from "./findings-panel.tsx";
import { hasOnlyMeans, titleOfRuns, type Run } from "./run.ts";
import { SideBySidePanel } from "./side-by-side-panel.tsx";

interface ShownRunsProps {
  readonly ids: number[];
  readonly choices: Choices;
  readonly isRevealed: boolean;
}

/** Stored runs. Those on the same test posts are tested against each other, and any others stand side by side. */
export function ShownRuns({ ids, choices, isRevealed }: ShownRunsProps): ReactNode {
  const loading = useData(ShownRunsDocument, { ids });
  return (
    <Results of={loading}>
      {({ datasets }) => {
        const runs = datasets
          .flatMap(({ runs, ...dataset }) => runs.map((run) => ({ ...run, dataset })))
          .sort((left, right) => left.id - right.id);
        const missing = ids.filter((id) => !runs.some((run) => run.id === id)).map(String);
        return (
          <Reveal key={ids.join()} isOff={!isRevealed}>
            {missing.length > 0 && (
              <Notice tone="warning">There is no run {listed(missing)}.</Notice>
            )}
            {runs.length > 0 && <GroupedRuns runs={runs} choices={choices} />}
          </Reveal>
        );
      }}
    </Results>
  );
}

function GroupedRuns({ runs, choices }: { runs: Run[]; choices: Choices }): ReactNode {
  const address = useAddress();
  const measure = chosenMeasure(address, choices.metrics);
  const groups = [
    ...Map.groupBy(
      runs,
      ({ id, dataset, testSetDigest }) => `${dataset.name} ${testSetDigest ?? id}`,
    ).values(),
  ];
  const open = groups.find(([{ id }]) => id === address.number("details")) ?? groups[0];
  const { metrics } = choices;
  const measureFields = (
    <>
      <Select
        label="Rank by"
        options={metricOptions(metrics)}
        {...boundTo(address, "metric")}
        value={measure.metric}
      />
      <Select
        label="Tags in a list (k)"
        options={LENGTHS.map(String).map((value) => ({ value, label: value }))}
        {...boundTo(address, "k")}
        value={String(measure.k)}
      />
    </>
  );
  if (groups.length === 1 && !hasOnlyMeans(open[0]))
    return (
      <FindingsPanel runs={open} measure={measure} metrics={metrics} controls={measureFields} />
    );

  const groupField = groups.length > 1 && (
    <Select
      label="Details of"
      options={groups.map((group) => ({ value: String(group[0].id), label: titleOfRuns(group) }))}
      {...boundTo(address, "details")}
      value={String(open[0].id)}
    />
  );
  return (
    <>
      <SideBySidePanel runs={runs} measure={measure} controls={measureFields} />
      <FindingsPanel runs={open} measure={measure} metrics={metrics} controls={groupField} />
    </>
  );
}

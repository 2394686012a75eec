import type { ReactNode } from "react";
import { FindingsTableDocument, type ResultTable } from "../../../generated/web/operations.ts";
import { useData } from "../../api/use-data.ts";
import type { Option } from "../../controls/option.ts";
import { Select } from "../../controls/select.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import type { Facts } from "../../parts/provenance.ts";
import { Results } from "../../parts/results.tsx";
import { boundTo, useAddress } from "../../state/address.tsx";
import type { Measure } from "../measures.ts";
import { readTable, type Run } from "./run.ts";

interface DetailProps {
  readonly runs: readonly Run[];
  readonly measure: Measure;
  readonly about: Facts;
}

interface TableProps extends DetailProps {
  readonly of: ResultTable;
  readonly name: string;
  readonly baseline?: string;
}

/** One of the tables that the API makes from stored runs. */
export function FindingsTable({
  runs,
  measure: { metric, k },
  about,
  of,
  name,
  baseline,
}: TableProps): ReactNode {
  const loading = useData(FindingsTableDocument, {
    dataset: runs[0].dataset.name,
    ids: runs.map(({ id }) => id),
    of,
    measures: [{ metric, k }],
    baseline,
  });
  return (
    <Results of={loading}>
      {({ dataset }) =>
        dataset && (
          <DataTable
            name={name}
            about={about}
            table={readTable(dataset.compareRuns.titled.table)}
          />
        )
      }
    </Results>
  );
}

const ALL_PAIRS: Option = { value: "all pairs", label: "All pairs" };

export function Differences({
  titles,
  ...details
}: DetailProps & { titles: readonly string[] }): ReactNode {
  const address = useAddress();
  const baseline = titles.find((title) => title === address.get("baseline"));
  return (
    <>
      <div className="fields">
        <Select
          className="grow"
          label="Test against"
          hint="Choose a baseline only if you chose it before you saw the results: its tests are corrected less."
          options={[ALL_PAIRS, ...titles.map((title) => ({ value: title, label: title }))]}
          {...boundTo(address, "baseline")}
          value={baseline ?? ALL_PAIRS.value}
        />
      </div>
      <FindingsTable {...details} of="COMPARISONS" name="differences" baseline={baseline} />
    </>
  );
}

const GROUPINGS: readonly Option<ResultTable>[] = [
  {
    value: "BY_HISTORY_LENGTH",
    label: "Length of history",
    hint: "How many training posts the user has.",
  },
  {
    value: "BY_RESOURCE",
    label: "Known and new resources",
    hint: "Whether a training post is on the same resource.",
  },
  {
    value: "BY_LATER_POSTS",
    label: "Later posts",
    hint: "Whether training holds later posts on the same resource, which a live site would not have.",
  },
];

export function Breakdown(details: DetailProps): ReactNode {
  const address = useAddress();
  const { value, label, hint } =
    GROUPINGS.find(({ value }) => value === address.get("by")) ?? GROUPINGS[0];
  return (
    <>
      <div className="fields">
        <Select
          className="grow"
          label="Group the test posts by"
          hint={hint}
          options={GROUPINGS}
          {...boundTo(address, "by")}
          value={value}
        />
      </div>
      <FindingsTable {...details} of={value} name={`accuracy by ${label}`} />
    </>
  );
}

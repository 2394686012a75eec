import type { ReactNode } from "react";
import {
  DeriveDocument,
  DeriveWithRequestsDocument,
  type DeriveMutation,
} from "../../generated/web/operations.ts";
import { Check } from "../controls/checks.tsx";
import { Field } from "../controls/field.tsx";
import { Form } from "../controls/form.tsx";
import { JobStatus } from "../jobs/job-status.tsx";
import { startJob } from "../jobs/job-store.ts";
import { useJob } from "../jobs/use-job.ts";
import { Panel } from "../parts/panel.tsx";
import type { ViewProps } from "../parts/view.ts";
import { boundTo, useAddress } from "../state/address.tsx";

export function DerivePanel({
  dataset,
  hasRequests,
}: ViewProps & { hasRequests: boolean }): ReactNode {
  const address = useAddress();
  const job = useJob<DeriveMutation>(`derive ${dataset.name}`, ({ deriveDataset: { name } }) =>
    address.go({ view: "datasets", dataset: name, derivedFrom: dataset.name }),
  );
  const keepsRequests = hasRequests && address.get("requests") !== "no";
  const [percent, from, before] = [
    address.number("percent"),
    address.get("from"),
    address.get("before"),
  ];
  const variables = {
    dataset: dataset.name,
    name: address.get("name")?.trim() ?? "",
    core: address.number("core"),
    sample:
      percent === undefined
        ? undefined
        : { share: percent / 100, seed: address.number("seed") ?? 1 },
    filter: from || before ? { postedAt: { from, before } } : undefined,
  };
  const query = keepsRequests ? DeriveWithRequestsDocument : DeriveDocument;

  function start(): void {
    job.start({
      title: `Deriving ${variables.name}`,
      place: { view: "datasets", dataset: dataset.name, tab: "derive" },
      input: undefined,
      send: () => startJob(query, variables),
    });
  }

  return (
    <Panel
      title="Derive a data set"
      hint={`Saves a copy or a part of ${dataset.name}, which stays as it is. The period and the sample apply first, and then the p-core.`}
      behind={{ query, variables }}
    >
      <Form action="Derive" className="stack" onSubmit={start} isBusy={job.isUnderWay}>
        <div className="fields">
          <Field className="half" label="New name" required {...boundTo(address, "name")} />
          <Field className="half" label="Posts from" type="date" {...boundTo(address, "from")} />
          <Field
            className="half"
            label="Posts before"
            type="date"
            {...boundTo(address, "before")}
          />
          <Field
            className="half"
            label="% of users"
            type="number"
            placeholder="100"
            min={0}
            max={100}
            step="any"
            {...boundTo(address, "percent")}
          />
          {percent !== undefined && (
            <Field
              className="half"
              label="Seed of the sample"
              type="number"
              placeholder="1"
              min={0}
              {...boundTo(address, "seed")}
            />
          )}
          <Field
            className="half"
            label="p-core"
            hint="Keeps only users, tags and resources in this many posts."
            type="number"
            min={1}
            {...boundTo(address, "core")}
          />
        </div>
        {hasRequests && (
          <Check
            label="Keep the requests"
            hint="All those of the sampled users, whatever the period, with the pages' attributes and the matrices."
            isChecked={keepsRequests}
            onChange={(keeps) =>
              address.change({ requests: keeps ? null : "no" }, { replace: true })
            }
          />
        )}
      </Form>
      <JobStatus job={job} />
    </Panel>
  );
}

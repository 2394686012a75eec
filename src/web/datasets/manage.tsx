import type { ReactNode } from "react";
import {
  DeleteDatasetDocument,
  DeriveDocument,
  ExportDocument,
  type DeriveMutation,
  type ExportFormat,
} from "../../generated/web/operations.ts";
import { To } from "../state/address.tsx";
import { run } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Check, Choice, Field, Form, type FormValues } from "../parts/form.tsx";
import { Job, startJob } from "../parts/job.tsx";
import { Panel } from "../parts/panel.tsx";
import { Problem } from "../parts/states.tsx";
import { count, type ViewProps } from "../parts/view.ts";

export function DerivePanel({ dataset }: ViewProps): ReactNode {
  const derive = useAction((values: FormValues) => {
    const [percent, from, before] = [
      values.number("percent"),
      values.text("from"),
      values.text("before"),
    ];
    return startJob(DeriveDocument, {
      dataset: dataset.name,
      name: values.text("name") ?? "",
      core: values.number("core"),
      sample: percent === undefined ? undefined : { share: percent / 100, seed: 1 },
      filter: from || before ? { postedAt: { from, before } } : undefined,
    });
  });
  return (
    <Panel title="Derive a data set">
      <Form action="Derive" onSubmit={derive.start} isBusy={derive.isBusy}>
        <Field label="New name" name="name" required />
        <Field label="p-core" name="core" type="number" min={1} />
        <Field label="% of users" name="percent" type="number" min={0} max={100} step="any" />
        <Field label="From" name="from" type="date" />
        <Field label="Before" name="before" type="date" />
      </Form>
      <Problem failure={derive.failure} />
      {derive.result && (
        <Job<DeriveMutation> key={derive.result} id={derive.result}>
          {({ deriveDataset: { name, statistics } }) => (
            <p role="status" className="outcome">
              <To place={{ dataset: name }}>{name}</To> has {count(statistics.posts)} posts.
            </p>
          )}
        </Job>
      )}
    </Panel>
  );
}

const ROWS = {
  assignments: "Tag assignments",
  posts: "Posts",
  requests: "Requests",
  transitions: "Transitions",
};
const FORMATS: Record<ExportFormat, string> = {
  CSV: "CSV",
  JSON_LINES: "JSON Lines",
  PARQUET: "Parquet",
  TAGREC: "TagRec",
};

export function ExportPanel({ dataset }: ViewProps): ReactNode {
  const prepare = useAction(async (values: FormValues) => {
    const rows = values.text("rows") as keyof typeof ROWS;
    const { dataset: found } = await run("query", ExportDocument, {
      dataset: dataset.name,
      format: values.text("format") as ExportFormat,
      gzip: values.isChecked("gzip"),
      pseudonymKey: values.text("key"),
      assignments: rows === "assignments",
      posts: rows === "posts",
      requests: rows === "requests",
      transitions: rows === "transitions",
    });
    return found?.export[rows];
  });
  const link = prepare.result;
  return (
    <Panel title="Export">
      <Form action="Make a link" onSubmit={prepare.start} isBusy={prepare.isBusy}>
        <Choice label="Rows" name="rows" options={ROWS} />
        <Choice label="Format" name="format" options={FORMATS} />
        <Field label="Secret for pseudonyms, if any" name="key" type="password" />
        <Check label="gzip" name="gzip" />
      </Form>
      <Problem failure={prepare.failure} />
      {link && (
        <p role="status" className="outcome">
          <a href={link.url} download>
            {link.fileName}
          </a>{" "}
          can be downloaded for an hour.
        </p>
      )}
    </Panel>
  );
}

export function DeletePanel({ dataset: { name } }: ViewProps): ReactNode {
  const remove = useAction(async (values: FormValues) => {
    if (values.text("name") !== name) throw new Error(`To delete this data set, type "${name}".`);
    await run("mutation", DeleteDatasetDocument, { name });
    // A full load, so that nothing of the deleted data set is asked for again.
    location.assign("/");
  });
  return (
    <Panel title="Delete">
      <p className="quiet">This removes {name} with its runs and models, and cannot be undone.</p>
      <Form action="Delete for good" onSubmit={remove.start} isBusy={remove.isBusy}>
        <Field label="Type its name" name="name" required />
      </Form>
      <Problem failure={remove.failure} />
    </Panel>
  );
}

import { useState, type ReactNode } from "react";
import type {
  DateOrder,
  ImportFilesMutation,
  ImportOptions,
  TimeUnit,
} from "../../generated/web/operations.ts";
import { useAction } from "../api/use-action.ts";
import { Check, Choice, Field, Form, valuesOf, type FormValues } from "../parts/form.tsx";
import { Job } from "../parts/job.tsx";
import { Panel } from "../parts/panel.tsx";
import { Problem, Waiting } from "../parts/states.tsx";
import { ImportReport } from "./import-report.tsx";
import { upload } from "./upload.ts";

/** Choosing files previews them at once. Nothing is stored until the user says so. */
export function ImportView({ datasets }: { datasets: readonly { name: string }[] }): ReactNode {
  const taken = datasets.map(({ name }) => name);
  const [files, setFiles] = useState<readonly File[]>([]);
  const [name, setName] = useState("");
  // A form's values are trimmed, and this one may be a space.
  const [tagSeparator, setTagSeparator] = useState("");
  const send = useAction(
    async (request: { dataset: string; files: readonly File[]; options: ImportOptions }) => ({
      ...request,
      job: await upload(request.dataset, request.files, request.options),
    }),
  );

  function preview(form: HTMLFormElement | null, chosen: readonly File[]): void {
    if (!form || chosen.length === 0) return;
    const dataset = name.trim() || unusedName(chosen[0].name.replace(/(.)\..*/, "$1"), taken);
    setFiles(chosen);
    setName(dataset);
    send.start({
      dataset,
      files: chosen,
      options: { ...optionsOf(valuesOf(form), tagSeparator), dryRun: true },
    });
  }

  const sent = send.result;
  return (
    <Panel title="Import">
      <Form
        action="Import"
        isBusy={send.isBusy}
        onSubmit={(values) =>
          send.start({ dataset: name.trim(), files, options: optionsOf(values, tagSeparator) })
        }
      >
        <Field
          className="drop"
          label="Drop in posts, access logs or user tables as you downloaded them, archives included"
          type="file"
          multiple
          required
          onChange={({ target }) => preview(target.form, [...(target.files ?? [])])}
        />
        <details className="wide">
          <summary>Options, for what a file cannot settle</summary>
          <div className="fields">
            <Field label="--format" name="format" />
            <Field label="--columns" name="columns" placeholder="user=login,tag=3" />
            <Field
              label="--tag-separator"
              size={6}
              value={tagSeparator}
              onChange={({ target }) => setTagSeparator(target.value)}
            />
            <Field label="--user" name="user" />
            <Field label="--encoding" name="encoding" placeholder="UTF-8" />
            <Field label="--time-zone" name="timeZone" placeholder="UTC" />
            <Choice
              label="--date-order"
              name="dateOrder"
              options={{ "": "", DMY: "DMY", MDY: "MDY" }}
            />
            <Choice label="--time-unit" name="timeUnit" options={TIME_UNITS} />
            <Field label="--site" name="site" placeholder="tags.example.org" />
            <Field
              label="--route (separated by spaces)"
              name="routes"
              placeholder="/blog/tags/:tag"
            />
            <Field label="--hypothesis" name="hypothesis" />
            <Check label="--skip-malformed" name="skipMalformed" />
            <Check label="--include-private" name="includePrivate" />
            <Check label="--keep-automatic-tags" name="keepAutomaticTags" />
            <button
              type="button"
              onClick={({ currentTarget }) => preview(currentTarget.form, files)}
            >
              Preview again
            </button>
          </div>
        </details>
        <Field
          label={
            taken.includes(name.trim()) ? "Add to the existing data set" : "As the new data set"
          }
          required
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Form>
      {send.isBusy && <Waiting>Uploading…</Waiting>}
      <Problem failure={send.failure} />
      {sent && (
        <Job<ImportFilesMutation> key={sent.job} id={sent.job}>
          {({ importFiles }) => <ImportReport dataset={sent.dataset} report={importFiles} />}
        </Job>
      )}
    </Panel>
  );
}

/** Many downloads hold a `tags.csv`, and two of them must not become one data set by default. */
function unusedName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}

const TIME_UNITS: Record<TimeUnit | "", string> = {
  "": "",
  SECONDS: "seconds",
  MILLISECONDS: "milliseconds",
  MICROSECONDS: "microseconds",
  SPREADSHEET_DAYS: "spreadsheet days",
};

function optionsOf(values: FormValues, tagSeparator: string): ImportOptions {
  const texts = ["format", "user", "encoding", "timeZone", "site", "hypothesis"];
  const flags = ["skipMalformed", "includePrivate", "keepAutomaticTags"];
  return {
    ...Object.fromEntries(texts.map((name) => [name, values.text(name)])),
    ...Object.fromEntries(flags.map((name) => [name, values.isChecked(name)])),
    tagSeparator: tagSeparator || undefined,
    dateOrder: values.text("dateOrder") as DateOrder | undefined,
    timeUnit: values.text("timeUnit") as TimeUnit | undefined,
    routes: values.text("routes")?.split(/\s+/),
    columns: values
      .text("columns")
      // A header may hold a comma or an equals sign.
      ?.split(/,(?=\s*\w+\s*=)/)
      .map((pair) => {
        const [role, ...column] = pair.split("=");
        return { role: role.trim().toLowerCase(), column: column.join("=").trim() };
      }),
  };
}

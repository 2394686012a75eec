import { useEffect, type ReactNode } from "react";
import type { DescribeFilesQuery, ImportFilesMutation } from "../../generated/web/operations.ts";
import { ignoreSecondClick } from "../controls/form.tsx";
import { JobStatus } from "../jobs/job-status.tsx";
import { useJob } from "../jobs/use-job.ts";
import { NeedsScope } from "../parts/needs-scope.tsx";
import { Panel } from "../parts/panel.tsx";
import type { Dataset } from "../parts/view.ts";
import { useAddress } from "../state/address.tsx";
import { ColumnsPanel } from "./columns-panel.tsx";
import { FilesPanel } from "./files-panel.tsx";
import {
  chooseFiles,
  clearForm,
  importOptionsOf,
  isTaken,
  targetOf,
  unusedName,
  useImportForm,
} from "./import-form.ts";
import { OptionsPanel } from "./options-panel.tsx";
import { Preview } from "./preview.tsx";
import { StoredPanel } from "./stored-panel.tsx";
import { importPath, uploadAsJob, useUpload } from "./upload.ts";
import { WhatIsRead } from "./what-is-read.tsx";
import "./import.css";

export function ImportView({ datasets }: { datasets: readonly Dataset[] }): ReactNode {
  return (
    <NeedsScope scope="WRITE" action="Importing">
      <Importer taken={datasets.map(({ name }) => name)} />
    </NeedsScope>
  );
}

/** Choosing files previews them at once. Only the Import button stores anything. */
function Importer({ taken }: { taken: readonly string[] }): ReactNode {
  const address = useAddress();
  const form = useImportForm();
  const job = useJob<ImportFilesMutation, string>("import", (_, dataset) => {
    clearForm();
    address.change({ dataset }, { replace: true });
  });
  // A link such as "import a log into it" chooses the data set once, and not for later imports.
  useEffect(() => {
    const into = address.get("into");
    if (!into) return;
    if (taken.includes(into) && !job.isUnderWay) useImportForm.setState({ addTo: into });
    address.change({ into: null }, { replace: true });
  });
  const { files, addTo, texts } = form;
  const [target, options] = [targetOf(form, taken).trim().normalize(), importOptionsOf(form)];

  const described = useUpload<DescribeFilesQuery>(
    { path: "/describe-files", options: { encoding: options.encoding } },
    files,
  );
  const tables = described.data?.describeFiles.filter(({ columns }) => columns.length > 0) ?? [];
  const table = tables.find(({ format }) => !format) ?? tables.at(0);
  // Only an existing data set has a say in how files are read, so typing a name asks nothing.
  const preview = useUpload<ImportFilesMutation>(
    {
      path: importPath(addTo ?? unusedName("preview", taken)),
      options: { ...options, dryRun: true },
    },
    files,
    job.isUnderWay,
  );
  const lacksColumns =
    table?.format === null && !options.columns?.length && !Object.values(texts).some(Boolean);
  const hasName = target !== "" && (addTo !== undefined || !isTaken(target, taken));
  const canImport = hasName && !preview.failure && !job.isUnderWay;

  function start(): void {
    job.start({
      title: `The import into ${target}`,
      place: { view: "import" },
      input: target,
      // Another tab or the command line may have taken the name since the list was loaded.
      send: () =>
        uploadAsJob({ path: importPath(target), options: { ...options, onlyNew: !addTo } }, files),
    });
  }

  return (
    <div className="sidebar importing">
      <fieldset className="stack" disabled={job.isUnderWay}>
        <FilesPanel
          taken={taken}
          isDisabled={job.isUnderWay}
          onChoose={(chosen) => {
            job.forget();
            chooseFiles(chosen);
          }}
        />
        {table && <ColumnsPanel table={table} />}
        {files.length > 0 && <OptionsPanel isNeeded={Boolean(preview.failure) && !lacksColumns} />}
      </fieldset>
      {files.length > 0 ? (
        <Panel title="Preview" isBusy={preview.isLoading}>
          <div className="commitment">
            <button
              type="button"
              className="primary"
              aria-disabled={!canImport}
              onClickCapture={ignoreSecondClick}
              onClick={canImport ? start : undefined}
            >
              Import
            </button>
            <p className="quiet">
              {addTo
                ? `Adds to ${addTo}, which cannot be undone.`
                : hasName
                  ? `Makes the new data set ${target}.`
                  : "The new data set needs a name of its own."}{" "}
              {!job.isUnderWay && "Nothing is stored until you press it."}
            </p>
          </div>
          <JobStatus job={job} />
          <Preview of={preview} lacksColumns={lacksColumns} />
        </Panel>
      ) : job.record ? (
        <StoredPanel job={job} />
      ) : (
        <WhatIsRead />
      )}
    </div>
  );
}

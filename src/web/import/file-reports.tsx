import type { ReactNode } from "react";
import type { ImportReportFragment } from "../../generated/web/operations.ts";
import { DataTable, titled } from "../parts/data-table.tsx";
import { KeyNumbers } from "../parts/key-numbers.tsx";
import { count } from "../parts/view.ts";

interface ReportProps {
  readonly report: ImportReportFragment;
}

export function RowCounts({ report: { files } }: ReportProps): ReactNode {
  const read = files.reduce((sum, { rowsRead }) => sum + rowsRead, 0);
  const kept = files.reduce((sum, { rowsKept }) => sum + rowsKept, 0);
  return <KeyNumbers numbers={{ "Rows read": read, Kept: kept, "Left out": read - kept }} />;
}

/** The rows that are left out, and how each file is read. */
export function FileReports({ report: { files, skippedFiles } }: ReportProps): ReactNode {
  const dropped = {
    caption: "Rows that are left out",
    columns: titled("File", "Reason", "Rows", "For example"),
    rows: files.flatMap(({ path, dropped }) =>
      dropped.map(({ reason, rows, examples: [{ line, text }] }) => [
        path,
        reason,
        rows,
        text ? `Line ${line}: ${text}` : `Line ${line}`,
      ]),
    ),
  };
  return (
    <>
      {dropped.rows.length > 0 && <DataTable table={dropped} />}
      {files.map((file, index) => (
        <FileReport key={index} file={file} />
      ))}
      {skippedFiles.map(({ path, reason }, index) => (
        <p key={index} className="note">
          Not read: {path} {reason}.
        </p>
      ))}
    </>
  );
}

function FileReport({ file }: { file: ImportReportFragment["files"][number] }): ReactNode {
  const { path, format, rowsRead, rowsKept, settings, automaticTags, rowsWithoutTime } = file;
  const facts = [
    { name: "format", value: format },
    { name: "rows kept", value: `${count(rowsKept)} of ${count(rowsRead)}` },
    ...settings,
    { name: "automatic tags left out", value: automaticTags > 0 && count(automaticTags) },
    { name: "rows with no time", value: rowsWithoutTime > 0 && count(rowsWithoutTime) },
  ];
  return (
    <div>
      <h3>{path}</h3>
      <dl className="facts">
        {facts
          .filter(({ value }) => value)
          .map(({ name, value }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}

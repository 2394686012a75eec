import type { ReactNode } from "react";
import type { ImportFilesMutation, ImportReportFragment } from "../../generated/web/operations.ts";
import type { Loading } from "../api/use-data.ts";
import { DataTable, titled } from "../parts/data-table.tsx";
import { Notice, Problem, Waiting } from "../parts/states.tsx";
import { FileReports, RowCounts } from "./file-reports.tsx";
import { focusOption, optionsNamedIn } from "./options-panel.tsx";

interface PreviewProps {
  readonly of: Omit<Loading<ImportFilesMutation, never>, "answered">;
  /** Whether the user has yet to say anything about a table with unknown headers. */
  readonly lacksColumns: boolean;
}

/** What an import would read. An earlier preview goes when it fails, since it would mislead. */
export function Preview({
  of: { data, failure, isLoading },
  lacksColumns,
}: PreviewProps): ReactNode {
  if (failure && lacksColumns)
    return (
      <Notice tone="warning">
        This table's headers do not say what it holds. Choose that under Columns. If all rows are
        one person's, name them under “Whose posts” in the options.
      </Notice>
    );
  if (failure)
    return (
      <>
        <Problem failure={failure} />
        <div className="fields">
          {optionsNamedIn(failure.message).map((label) => (
            <button key={label} type="button" onClick={() => focusOption(label)}>
              Go to {label}
            </button>
          ))}
        </div>
      </>
    );
  if (!data) return isLoading && <Waiting>Reading the files…</Waiting>;
  const report = data.importFiles;
  return (
    <div className="stack results" aria-busy={isLoading}>
      <RowCounts report={report} />
      {report.firstPosts.length > 0 && <FirstPosts posts={report.firstPosts} />}
      <FileReports report={report} />
    </div>
  );
}

function FirstPosts({ posts }: { posts: ImportReportFragment["firstPosts"] }): ReactNode {
  const table = {
    caption: "The first posts",
    columns: titled("User", "Resource", "Tags", "Time (UTC)"),
    rows: posts.map(({ user, resource, tags, postedAt }) => [
      user,
      resource,
      tags.join(", "),
      postedAt?.slice(0, 19).replace("T", " ") ?? "none",
    ]),
  };
  // Each tag has its own box, which shows a list that was not cut rightly.
  const boxed = (row: number): ReactNode =>
    posts[row].tags.map((tag) => (
      <span key={tag} className="tag">
        {tag}
      </span>
    ));
  return (
    <DataTable table={table} show={(row, column) => (column === 2 ? boxed(row) : undefined)} />
  );
}

import type { ReactNode } from "react";
import type { ImportFilesMutation } from "../../generated/web/operations.ts";
import { To } from "../state/address.tsx";
import { DataTable, titled } from "../parts/data-table.tsx";
import { count } from "../parts/view.ts";

type Report = ImportFilesMutation["importFiles"];

export function ImportReport({ dataset, report }: { dataset: string; report: Report }): ReactNode {
  const { files, skippedFiles, firstPosts, stored } = report;
  const read = {
    caption: report.simulated ? "What was read (simulated data)" : "What was read",
    columns: titled("File", "Format", "Rows", "Kept", "Read as"),
    rows: files.map(({ path, format, rowsRead, rowsKept, settings }) => [
      path,
      format,
      rowsRead,
      rowsKept,
      settings.map(({ name, value }) => `${name}: ${value}`).join("; "),
    ]),
    notes: [
      ...skippedFiles.map(({ path, reason }) => `${path} was skipped: ${reason}`),
      ...files.flatMap(notesOf),
    ],
  };
  const dropped = {
    caption: "Rows that are left out",
    columns: titled("File", "Reason", "Rows", "For example"),
    rows: files.flatMap(({ path, dropped }) =>
      dropped.map(({ reason, rows, examples }) => [
        path,
        reason,
        rows,
        examples.map(({ line }) => `line ${line}`).join(", "),
      ]),
    ),
  };
  const posts = {
    caption: "The first posts",
    columns: titled("User", "Resource", "Tags", "Time (UTC)"),
    rows: firstPosts.map(({ user, resource, tags, postedAt }) => [
      user,
      resource,
      tags.map(delimited).join(", "),
      postedAt?.slice(0, 19).replace("T", " ") ?? null,
    ]),
  };
  return (
    <>
      <p role="status" className="outcome">
        {stored ? (
          <>
            Stored {count(stored.newPosts)} new posts, {count(stored.newAssignments)} new tag
            assignments and {count(stored.newRequests)} new requests.{" "}
            <To place={{ dataset, view: "browse" }}>Browse {dataset}</To> or{" "}
            <To place={{ dataset, view: "experiments" }}>run an experiment</To>.
          </>
        ) : (
          "This is a preview, and nothing is stored yet. If it looks right, press Import."
        )}
      </p>
      <DataTable table={read} name="import" />
      {dropped.rows.length > 0 && <DataTable table={dropped} name="dropped" />}
      {!stored && posts.rows.length > 0 && <DataTable table={posts} name="first-posts" />}
    </>
  );
}

function notesOf({ path, automaticTags, rowsWithoutTime }: Report["files"][number]): string[] {
  return [
    ...(automaticTags > 0 ? [`${path}: ${count(automaticTags)} automatic tags are left out.`] : []),
    ...(rowsWithoutTime > 0 ? [`${path}: ${count(rowsWithoutTime)} rows have no time.`] : []),
  ];
}

/** Quotes show where a tag ends that has a separator in it, as one that was not cut rightly does. */
function delimited(tag: string): string {
  return /[\s,;|"]/.test(tag) ? JSON.stringify(tag) : tag;
}

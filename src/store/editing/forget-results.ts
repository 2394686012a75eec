import type { DatasetChange } from "../change-dataset.ts";
import { forgetJobsOf } from "../jobs/jobs.ts";
import { deleteStoredFiles } from "../jobs/stored-files.ts";

/** Deletes the job results and prepared files that may hold a data set's data. */
export async function forgetResults({ client, dataset, jobId }: DatasetChange): Promise<void> {
  await forgetJobsOf(client, dataset.name, jobId);
  const { rows } = await client.query<{ id: string }>(
    "SELECT id FROM stored_files WHERE dataset_id = $1",
    [dataset.id],
  );
  await deleteStoredFiles(
    client,
    rows.map(({ id }) => id),
  );
}

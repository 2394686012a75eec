import type { ImportOptions } from "../../generated/web/operations.ts";
import { authorization, type Failure } from "../api/client.ts";

interface Answer {
  readonly data: { readonly job: { readonly id: string } };
  readonly errors?: readonly {
    readonly message: string;
    readonly extensions: { readonly code: string };
  }[];
}

/** Sends files to be imported in the background, and gives the job's id. */
export async function upload(
  dataset: string,
  files: readonly File[],
  options: ImportOptions,
): Promise<string> {
  const body = new FormData();
  body.append("options", JSON.stringify(options));
  for (const file of files) body.append("file", file);
  const headers = { ...authorization(), prefer: "respond-async" };
  const response = await fetch(`/import/${encodeURIComponent(dataset)}`, {
    method: "POST",
    headers,
    body,
  }).catch(() => {
    throw new Error(
      "The upload failed. Choose files or an archive, not a folder, and check that the server runs.",
    );
  });
  const { data, errors } = (await response.json()) as Answer;
  if (!errors) return data.job.id;
  throw Object.assign(new Error(), {
    message: errors[0].message,
    code: errors[0].extensions.code,
  } satisfies Failure);
}

import { useEffect, useState } from "react";
import { authorization, type Failure } from "../api/client.ts";
import type { Loading } from "../api/use-data.ts";
import { useDebounced } from "../api/use-debounced.ts";

interface Answer<Data> {
  readonly data: Data;
  readonly errors?: readonly { message: string; extensions: { code: string } }[];
}

/** Where files go, and the options that go with them. */
export interface Upload {
  readonly path: string;
  readonly options: object;
}

const FAILED =
  "The upload failed. Check that the server runs, and choose the files again: files or an archive, not a folder.";

export function importPath(dataset: string): string {
  return `/import/${encodeURIComponent(dataset)}`;
}

/** Sends files to be imported in the background, and gives the job's id. */
export async function uploadAsJob(upload: Upload, files: readonly File[]): Promise<string> {
  const headers = { prefer: "respond-async" };
  return (await send<{ job: { id: string } }>(upload, files, { headers })).job.id;
}

/** Like `useData`, for a question about files. It is asked again when typing pauses. */
export function useUpload<Data>(
  upload: Upload,
  files: readonly File[],
  pause: boolean = false,
): Omit<Loading<Data, never>, "answered"> {
  const { settled, isSettled } = useDebounced(upload);
  const question = JSON.stringify(settled);
  const isDue = isSettled && !pause && files.length > 0;
  const [last, setLast] = useState<{
    question?: string;
    files?: readonly File[];
    data?: Data;
    failure?: Failure;
  }>({});
  const isAnswered = last.question === question && last.files === files;

  useEffect(() => {
    if (!isDue || isAnswered) return undefined;
    const request = new AbortController();
    const { signal } = request;
    send<Data>(JSON.parse(question) as Upload, files, { signal }).then(
      (data) => signal.aborted || setLast({ question, files, data }),
      (failure: Failure) => signal.aborted || setLast({ question, files, failure }),
    );
    return () => request.abort();
  }, [isDue, isAnswered, question, files]);

  const isCurrent = isAnswered && isSettled;
  return {
    data: last.files === files ? last.data : undefined,
    failure: isCurrent ? last.failure : undefined,
    isLoading: !isCurrent && !pause && files.length > 0,
  };
}

async function send<Data>(
  { path, options }: Upload,
  files: readonly File[],
  { headers, signal }: { headers?: Record<string, string>; signal?: AbortSignal },
): Promise<Data> {
  const body = new FormData();
  body.append("options", JSON.stringify(options));
  for (const file of files) body.append("file", file);
  const request = { method: "POST", headers: { ...authorization(), ...headers }, body, signal };
  const { data, errors } = await fetch(path, request)
    .then((response) => response.json() as Promise<Answer<Data>>)
    .catch(() => Promise.reject(new Error(FAILED)));
  if (!errors) return data;
  throw Object.assign(new Error(errors[0].message), { code: errors[0].extensions.code });
}

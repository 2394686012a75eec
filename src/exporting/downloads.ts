import { randomBytes } from "node:crypto";
import { FolkscopeError } from "../basics/errors.ts";
import type { ComputeContext, Services } from "../compute/services.ts";
import { rereadDataset, type Dataset } from "../store/datasets.ts";
import {
  deleteStoredFiles,
  readStoredFile,
  storeFile,
  type StoredFile,
} from "../store/jobs/stored-files.ts";
import { deleteLink, findLink, storeLink } from "../store/results/download-links.ts";
import { onOwnConnection } from "../store/streaming/own-connection.ts";
import { bytesOf, fileNameOf, mediaTypeOf, type Bytes, type FileOptions } from "./export-file.ts";
import { storedTable, type Selection } from "./stored-tables.ts";

type Context = ComputeContext;

export interface LinkOptions extends FileOptions {
  readonly expiresInSeconds: number;
}

/** A file that has been prepared, or else rows to read when the link is opened. */
type Contents =
  | { readonly file: StoredFile }
  | { readonly dataset: Dataset; readonly selection: Selection; readonly options: FileOptions };

export type Download = Contents & {
  readonly token: string;
  readonly fileName: string;
  readonly mediaType: string;
  readonly expiresAt: Date;
};

/** A link that reads the rows each time it is opened. */
export function linkToRows(
  context: Context,
  dataset: Dataset,
  selection: Selection,
  options: LinkOptions,
): Promise<Download> {
  return link(context, dataset, selection.content, options, { dataset, selection, options });
}

/** Stores a file that is made from `dataset` at its version or a later one, and links to it. */
export async function linkToFile(
  context: Context,
  dataset: Dataset,
  content: string,
  options: LinkOptions,
  bytes: Bytes,
): Promise<Download> {
  const { pool } = context.database;
  const name = fileNameOf(dataset, content, options);
  const file = await storeFile(pool, { name, datasetId: dataset.id }, bytes);
  try {
    return await link(context, dataset, content, options, { file });
  } catch (error) {
    await deleteStoredFiles(pool, [file.id]);
    throw error;
  }
}

async function link(
  { database }: Context,
  dataset: Dataset,
  content: string,
  options: LinkOptions,
  contents: Contents,
): Promise<Download> {
  const token = randomBytes(32).toString("base64url");
  const expiresAt = new Date(Date.now() + options.expiresInSeconds * 1000);
  const request = {
    ...contents,
    fileName: fileNameOf(dataset, content, options),
    mediaType: mediaTypeOf(options),
  };
  const isStored = await storeLink(database, dataset, {
    token,
    expiresAt,
    request: JSON.stringify(request),
  });
  if (isStored) return { ...request, token, expiresAt };
  const message = `"${dataset.name}" was deleted, or had a user erased, during the export. Try again.`;
  throw new FolkscopeError("CONFLICT", message);
}

export async function findDownload({ database }: Services, token: string): Promise<Download> {
  const stored = await findLink(database, token);
  if (!stored) {
    throw new FolkscopeError("NOT_FOUND", "This link has expired, or never was one. Export again.");
  }
  return { ...(JSON.parse(stored.request) as Download), token, expiresAt: stored.expiresAt };
}

export async function deleteDownload({ database }: Services, download: Download): Promise<void> {
  await deleteLink(database, download.token);
  if ("file" in download) await deleteStoredFiles(database.pool, [download.file.id]);
}

export function readDownload(context: Context, download: Download): Bytes {
  return "file" in download
    ? readStoredFile(context.database.pool, download.file)
    : readRows(context, download.dataset, download.selection, download.options);
}

/** The file of a selection, from the version that the data set has when its first byte is read. */
export function readRows(
  { database, signal, progress }: Context,
  dataset: Dataset,
  selection: Selection,
  options: FileOptions,
): Bytes {
  return onOwnConnection(database, signal, async function* (client) {
    const current = await rereadDataset(client, dataset);
    const onProgress = (share: number): void => progress("Exporting", share);
    yield* bytesOf(
      await storedTable(client, current, selection, options, onProgress),
      current,
      options,
    );
  });
}

import { randomUUID } from "node:crypto";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Queryable } from "../datasets.ts";

export interface StoredFile {
  readonly id: string;
  readonly name: string;
  readonly bytes: number;
}

const CHUNK_BYTES = 2 ** 20;

/**
 * Keeps a file for a day. It can be found only once it is whole, and no connection is held
 * between chunks, so a slow source costs the pool nothing.
 */
export async function storeFile(
  pool: Queryable,
  { name, datasetId }: { name: string; datasetId?: number },
  content: AsyncIterable<Uint8Array>,
): Promise<StoredFile> {
  const id = randomUUID();
  let [position, bytes] = [0, 0];
  try {
    for await (const chunk of inChunks(content)) {
      const insert =
        "INSERT INTO stored_file_chunks (file_id, position, content) VALUES ($1, $2, $3)";
      await pool.query(insert, [id, position++, chunk]);
      bytes += chunk.length;
    }
    const insert = "INSERT INTO stored_files (id, dataset_id, name, bytes) VALUES ($1, $2, $3, $4)";
    await pool.query(insert, [id, datasetId, name, bytes]);
    return { id, name, bytes };
  } catch (error) {
    // If the database is what failed, the chunks are left to expire, and its error is the one to show.
    await deleteStoredFiles(pool, [id]).catch(() => {});
    throw error;
  }
}

export async function* readStoredFile(client: Queryable, file: StoredFile): AsyncGenerator<Buffer> {
  for (let position = 0, bytes = 0; bytes < file.bytes; position++) {
    const select = "SELECT content FROM stored_file_chunks WHERE file_id = $1 AND position = $2";
    const { rows } = await client.query<{ content: Buffer }>(select, [file.id, position]);
    if (rows.length === 0)
      throw new FolkscopeError("NOT_FOUND", `The file ${file.name} has expired.`);
    bytes += rows[0].content.length;
    yield rows[0].content;
  }
}

export async function deleteStoredFiles(client: Queryable, ids: readonly string[]): Promise<void> {
  await client.query(
    `WITH files AS (DELETE FROM stored_files WHERE id = ANY($1))
     DELETE FROM stored_file_chunks WHERE file_id = ANY($1)`,
    [ids],
  );
}

/** Also clears the chunks of a file whose writer was killed. */
export async function deleteExpiredFiles(client: Queryable): Promise<void> {
  await client.query(
    `WITH files AS (DELETE FROM stored_files WHERE created_at < now() - interval '1 day')
     DELETE FROM stored_file_chunks WHERE created_at < now() - interval '1 day'
       AND file_id NOT IN (SELECT id FROM stored_files)`,
  );
}

async function* inChunks(content: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let pieces: Uint8Array[] = [];
  let bytes = 0;
  for await (const piece of content) {
    pieces.push(piece);
    if ((bytes += piece.length) < CHUNK_BYTES) continue;
    yield Buffer.concat(pieces);
    [pieces, bytes] = [[], 0];
  }
  if (bytes > 0) yield Buffer.concat(pieces);
}

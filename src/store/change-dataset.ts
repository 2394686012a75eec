import type pg from "pg";
import { FolkscopeError } from "../basics/errors.ts";
import { normalized } from "../basics/unicode.ts";
import type { Database } from "./database.ts";
import { checkDatasetName, DATASET_COLUMNS, noSuchDataset, type Dataset } from "./datasets.ts";
import { queryAbout } from "./query-about.ts";

/** A write that touches more posts than this makes snapshots load anew. */
const MAX_LOGGED_POSTS = 256;
const LOGGED_VERSIONS = 1000;

/** A change to a resource itself is logged as a post on it by this user. */
export const NO_USER = -1;

/** "existing" and "new" fail if the data set is not that; "any" creates it where it is missing. */
export type Expecting = "existing" | "new" | "any";

/** A write in progress. It must say what it changed, or the data set's version stays as it is. */
export class DatasetChange {
  readonly client: pg.PoolClient;
  /** Changes to its properties and counters are saved with the write. */
  readonly dataset: Dataset;
  /** The job that makes this write, if any. */
  readonly jobId: string | undefined;
  hasChanged = false;
  private isRevisable = true;
  private readonly posts: [user: number, resource: number, wasDeleted: boolean][] = [];

  constructor(client: pg.PoolClient, dataset: Dataset, jobId?: string) {
    this.client = client;
    this.jobId = jobId;
    this.dataset = dataset;
  }

  /** For what a folksonomy snapshot does not hold, such as requests, and for new names. */
  noteChange(): void {
    this.hasChanged = true;
  }

  /** For a post that was added, edited or deleted, so that snapshots can follow without loading. */
  notePost(user: number, resource: number, wasDeleted: boolean = false): void {
    this.hasChanged = true;
    if (this.posts.length === MAX_LOGGED_POSTS) this.isRevisable = false;
    else this.posts.push([user, resource, wasDeleted]);
  }

  /** For anything else that a snapshot holds, such as a tag's name or who is a spammer. */
  noteRewrite(): void {
    this.hasChanged = true;
    this.isRevisable = false;
  }

  async raiseVersion(): Promise<void> {
    const { client, dataset, posts } = this;
    const version = ++dataset.version;
    dataset.updatedAt = new Date();
    dataset.revisableFrom = this.isRevisable
      ? Math.max(dataset.revisableFrom, version - LOGGED_VERSIONS)
      : version;
    await queryAbout(
      client,
      1,
      `WITH forgotten AS (DELETE FROM post_changes WHERE dataset_id = $1 AND version <= $3),
       logged AS (
         INSERT INTO post_changes (dataset_id, version, user_id, resource_id, was_deleted)
         SELECT DISTINCT $1::int, $2::int, (post->0)::int, (post->1)::int, (post->2)::boolean
         FROM jsonb_array_elements($4) post)
       UPDATE datasets SET version = $2, revisable_from = $3, updated_at = $5, simulated = $6,
         site = $7, routes = $8, next_user_id = $9, next_tag_id = $10, next_resource_id = $11,
         next_post_id = $12, next_page_id = $13, next_request_id = $14,
         next_visitor_id = $15, next_trail_id = $16, is_private = $17, partitions = $18
       WHERE id = $1`,
      [
        dataset.id,
        version,
        dataset.revisableFrom,
        JSON.stringify(this.isRevisable ? posts : []),
        dataset.updatedAt,
        dataset.simulated,
        dataset.site,
        dataset.routes && JSON.stringify(dataset.routes),
        dataset.nextUserId,
        dataset.nextTagId,
        dataset.nextResourceId,
        dataset.nextPostId,
        dataset.nextPageId,
        dataset.nextRequestId,
        dataset.nextVisitorId,
        dataset.nextTrailId,
        dataset.isPrivate,
        dataset.partitions,
      ],
    );
  }
}

/** The one way to write to a data set: in one transaction, and one writer at a time. */
export function changeDataset<T>(
  database: Database,
  name: string,
  expecting: Expecting,
  work: (change: DatasetChange) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  checkDatasetName(name);
  const write = async (client: pg.PoolClient): Promise<T> => {
    const dataset = await lock(client, normalized(name), expecting);
    return apply(new DatasetChange(client, dataset, database.jobId), work);
  };
  return inTurn(database, name, () => database.write(write, signal));
}

/** Changes another data set in the same transaction. It does nothing if that has been deleted. */
export async function changeAlso<T>(
  { client, jobId }: DatasetChange,
  datasetId: number,
  work: (change: DatasetChange) => Promise<T>,
): Promise<T | undefined> {
  const { rows } = await client.query<Dataset>(
    `SELECT ${DATASET_COLUMNS} FROM datasets WHERE id = $1 FOR NO KEY UPDATE`,
    [datasetId],
  );
  return rows[0] && apply(new DatasetChange(client, rows[0], jobId), work);
}

async function apply<T>(
  change: DatasetChange,
  work: (change: DatasetChange) => Promise<T>,
): Promise<T> {
  const result = await work(change);
  if (change.hasChanged) await change.raiseVersion();
  return result;
}

async function lock(client: pg.PoolClient, name: string, expecting: Expecting): Promise<Dataset> {
  if (expecting !== "existing") {
    const insert = "INSERT INTO datasets (name) VALUES ($1) ON CONFLICT DO NOTHING";
    const { rowCount } = await client.query(insert, [name]);
    if (rowCount === 0 && expecting === "new") {
      throw new FolkscopeError("CONFLICT", `There already is a data set "${name}".`);
    }
  }
  const { rows } = await queryAbout<Dataset>(
    client,
    1,
    `SELECT ${DATASET_COLUMNS} FROM datasets WHERE name = $1 FOR NO KEY UPDATE`,
    [name],
  );
  if (rows.length === 0) throw await noSuchDataset(client, name);
  return rows[0];
}

const lastWrites = new WeakMap<pg.Pool, Map<string, Promise<unknown>>>();

/** Writers wait here, since waiting for the row's lock would take a connection from the readers. */
async function inTurn<T>({ pool }: Database, name: string, write: () => Promise<T>): Promise<T> {
  const byName = lastWrites.get(pool) ?? new Map<string, Promise<unknown>>();
  lastWrites.set(pool, byName);
  const turn = (byName.get(name) ?? Promise.resolve()).then(write, write);
  byName.set(name, turn);
  try {
    return await turn;
  } finally {
    if (byName.get(name) === turn) byName.delete(name);
  }
}

import pg from "pg";
import { expect } from "vitest";
import { tablesToBackUp } from "../../src/store/backup/backup-format.ts";
import { onDatabase } from "./database.ts";
import { eventually } from "./eventually.ts";

const HERE = "FROM pg_stat_activity WHERE datname = current_database()";
export const WAITING = `${HERE} AND wait_event_type = 'Lock'`;

/** Holds back whoever comes to write this table. */
export const atTable = (table) => `LOCK ${table} IN SHARE MODE`;

/** Holds back the migration that makes this table. */
export const atMigrationOf = (table) => `CREATE TABLE ${table} ()`;

/** Starts work, lets it come as far as the obstacle, strikes there, and gives the work's outcome. */
export async function interrupt(connection, obstacle, start, strike) {
  const blocker = new pg.Client(connection).on("error", () => {});
  await blocker.connect();
  await blocker.query(`BEGIN; ${obstacle}`);
  const work = start();
  await eventually(() => onDatabase(connection, `SELECT ${WAITING}`)).toHaveLength(1);
  await strike(work.child);
  const outcome = await work;
  await blocker.end();
  await eventually(() =>
    onDatabase(connection, `SELECT ${HERE} AND backend_xid IS NOT NULL`),
  ).toEqual([]);
  return outcome;
}

/** A digest of each table that holds data sets, or null for one that is empty. */
export async function digestsOf(connection) {
  const query = async (text, values) => ({ rows: await onDatabase(connection, { text, values }) });
  const digests = (await tablesToBackUp({ query })).map(
    ({ table }) =>
      `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM ${table} t) AS ${table}`,
  );
  return (await onDatabase(connection, `SELECT ${digests.join()}`))[0];
}

const SAVE = `mutation ($dataset: String!, $resource: String!) {
  savePost(dataset: $dataset, post: { user: "ann", resource: $resource, tags: ["a", "b"] }) { id } }`;

/** Saves many posts at once and strikes at the nth answer. Gives the keys of those acknowledged. */
export async function saveUntilStruck(server, dataset, nth, strike) {
  await server.query(`mutation { createDataset(name: "${dataset}") { name } }`);
  const acknowledged = [];
  const saves = Array.from({ length: 60 }, async (_, index) => {
    await server.query(SAVE, { dataset, resource: `r${index}` });
    if (acknowledged.push(`r${index}`) === nth) strike();
  });
  const failures = (await Promise.allSettled(saves)).flatMap(({ reason }) => reason ?? []);
  return { acknowledged, failures };
}

/** The keys of the posts that `saveUntilStruck` stored. It fails if any is there only in part. */
export async function wholePostsOf(server, name) {
  const { dataset } =
    await server.query(`{ dataset(name: "${name}") { statistics { posts assignments }
    posts(first: 100) { nodes { resource { key } tags { name } } } } }`);
  const { nodes } = dataset.posts;
  expect(dataset.statistics).toEqual({ posts: nodes.length, assignments: 2 * nodes.length });
  for (const { tags } of nodes) expect(tags).toEqual([{ name: "a" }, { name: "b" }]);
  return nodes.map(({ resource }) => resource.key);
}

import { resolve } from "node:path";
import { Database } from "../../dist/store/database.js";
import { OWNER_TOKEN } from "../../test/support/processes.ts";

/** An empty database in the benchmarks' cluster, and the environment that names it. */
export async function emptyDatabase({ database: { pool } }, name) {
  await pool.query(`DROP DATABASE IF EXISTS ${name} (FORCE)`);
  await pool.query(`CREATE DATABASE ${name}`);
  const { user, host, port } = pool.options;
  const url = `postgresql://${user}@/${name}?host=${encodeURIComponent(host)}&port=${port}`;
  return {
    env: { DATABASE_URL: url },
    open: () => Database.open({ url }),
    megabytes: async () =>
      (await pool.query("SELECT pg_database_size($1) AS bytes", [name])).rows[0].bytes / 2 ** 20,
    drop: () => pool.query(`DROP DATABASE ${name} (FORCE)`),
  };
}

/**
 * Runs `work` with an empty, migrated database for this checkout, and one for the built checkout that
 * FOLKSCOPE_BENCH_PEER names, if any.
 */
export async function withReleases(bench, work) {
  const releases = [{ name: "this", ...(await emptyDatabase(bench, "this_release")) }];
  const peer = process.env.FOLKSCOPE_BENCH_PEER;
  if (peer) {
    const { env, ...database } = await emptyDatabase(bench, "peer_release");
    // Earlier releases know no owner's token.
    const tokens = { FOLKSCOPE_RESEARCH_TOKENS: OWNER_TOKEN, FOLKSCOPE_WRITE_TOKENS: OWNER_TOKEN };
    releases.push({
      name: "peer",
      ...database,
      env: { ...env, ...tokens, CHECKOUT: resolve(peer) },
    });
  }
  try {
    for (const { env } of releases) await bench.command(["query", "{ __typename }"], env);
    return await work(releases);
  } finally {
    for (const release of releases) await release.drop();
  }
}

/** The median of what `measure` gives for each release. They take turns, so that both meet the same noise. */
export async function sideBySide(releases, rounds, measure) {
  const figures = releases.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, release] of releases.entries())
      figures[index].push(await measure(release, round));
  }
  const [ours, peer] = figures.map((all) => all.sort((a, b) => a - b)[Math.floor(rounds / 2)]);
  return peer === undefined ? { this: ours } : { this: ours, peer, "peer / this": peer / ours };
}

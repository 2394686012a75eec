import { Random } from "../../../src/basics/random.ts";

/** Asks one data set for some fields. `variables` are given as { name: [type, value] }. */
export function asking(folkscope, dataset) {
  return async (fields, variables = {}, options = {}) => {
    const entries = Object.entries(variables);
    const declared = entries.map(([name, [type]]) => `$${name}: ${type}`).join();
    const document = `query ${declared && `(${declared})`} { dataset(name: "${dataset}") { ${fields} } }`;
    const values = Object.fromEntries(entries.map(([name, [, value]]) => [name, value]));
    return (await folkscope.query(document, values, options)).dataset;
  };
}

export const USERS = ["ann", "Bob", "cy", "éva", "zoe"];
export const TAGS = ["a", "ab", "b", "c", "d", "e", "é"];
export const RESOURCES = Array.from({ length: 12 }, (_, index) => `r${index}`);

/** About 45 posts with few different times, so that many tie, and some with none. */
export function tiedPosts() {
  const random = new Random(7);
  return RESOURCES.flatMap((resource) =>
    USERS.filter(() => random.next() < 0.75).map((user) => ({
      user,
      resource,
      tags: [...new Set(Array.from({ length: 1 + random.below(12) }, () => TAGS[random.below(7)]))],
      time: random.next() < 0.25 ? undefined : random.below(4) * 86_400,
    })),
  );
}

export const POST_NAME = "user { name } resource { key }";
export const nameOfNode = ({ user, resource }) => `${user.name} ${resource.key}`;
export const nameOfPost = ({ user, resource }) => `${user} ${resource}`;

/** How many of this database's statements are waiting for a lock. */
export async function countLockWaits(pool) {
  const { rowCount } = await pool.query(
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
  );
  return rowCount;
}

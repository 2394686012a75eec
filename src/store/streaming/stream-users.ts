import type { UserFilter } from "../../generated/graphql/index.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { userCondition } from "../reading/filters.ts";
import { Statement } from "../reading/statement.ts";
import { inBatches, readBatches } from "./read-batches.ts";

export type StoredUser = readonly [
  name: string,
  isSpammer: boolean,
  attributes: Record<string, string>,
];

/** The users that pass a filter, in the order of import. */
export async function* streamUsers(
  client: Queryable,
  dataset: Dataset,
  filter: UserFilter | null | undefined,
): AsyncGenerator<StoredUser[]> {
  const statement = new Statement(dataset);
  const aggregate = "json_agg(json_build_array(name, is_spammer, attributes)) AS users";
  const select = `SELECT * FROM ${inBatches(statement, "users", userCondition(statement, filter), aggregate)}`;
  for await (const { users } of readBatches<{ users: StoredUser[] }>(client, statement, select)) {
    yield users;
  }
}

/** The attributes that any of the data set's users has, in code point order. */
export async function attributeNames(client: Queryable, dataset: Dataset): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT DISTINCT jsonb_object_keys(attributes) COLLATE "C" AS name FROM users
     WHERE dataset_id = $1 ORDER BY 1`,
    [dataset.id],
  );
  return rows.map(({ name }) => name);
}

import { FolkscopeError } from "../../basics/errors.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { isSampled, type UserSample } from "../../folksonomy/sample-users.ts";
import type { PostFilter, RequestFilter } from "../../generated/graphql/index.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { rereadDataset, type Dataset, type Queryable } from "../datasets.ts";
import { integers, loadColumns } from "../loading/load-columns.ts";
import { loadFolksonomy } from "../loading/load-folksonomy.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import { postCondition } from "../reading/filters.ts";
import { requestCondition } from "../reading/request-filters.ts";
import { Statement } from "../reading/statement.ts";
import { integerArray } from "../integer-array.ts";
import { copyChosen, temporaryTable } from "./copy-chosen.ts";

/** The ids that occur in a p-core. Together they say which assignments it holds. */
export type Survivors = Record<"users" | "resources" | "tags", readonly number[]>;

export interface Derivation {
  readonly filter?: PostFilter;
  readonly sample?: UserSample;
  /** Finds the p-core of those posts of the folksonomy that are marked 1. */
  readonly findCore?: (folksonomy: Folksonomy, isChosen: Int32Array) => Promise<Survivors>;
  /** Without it, no request, listed state, page's attribute or belief is copied. */
  readonly requests?: RequestFilter;
}

/** Fills a new data set from another: first the filter and the sample, then the p-core of those. */
export async function deriveDataset(
  change: DatasetChange,
  from: Dataset,
  { filter, sample, findCore, requests }: Derivation,
  onStep: (share: number) => void,
): Promise<void> {
  const { client, dataset } = change;
  // The source's writers wait, so all statements see one version, and no erasure misses the copy.
  await client.query("SELECT FROM datasets WHERE id = $1 FOR SHARE", [from.id]);
  await client.query("SET LOCAL work_mem = '64MB'");
  const source = await rereadDataset(client, from);
  const sampled = sample && (await sampledUsers(client, source, sample));

  const choose = (
    table: PartitionedTable,
    condition: (statement: Statement) => string,
  ): Promise<number> => {
    const statement = new Statement(source);
    const inSample = sampled ? `user_id = ANY(${statement.bind(sampled, "int[]")})` : "true";
    const select = `SELECT * FROM ${statement.from(table)} WHERE ${inSample} AND ${condition(statement)}`;
    return temporaryTable(client, `chosen_${table}`, select, statement.values);
  };
  const chosenPosts = await choose("posts", (statement) => postCondition(statement, filter));
  await choose("requests", (statement) =>
    requests ? requestCondition(statement, requests) : "false",
  );
  const tags = findCore && (await keepCore(client, source, findCore));
  await copyChosen(change, source, { tags, withBeliefs: requests !== undefined }, onStep);
  const hasNothingElse = dataset.nextRequestId === 0 && dataset.nextPageId === 0;
  if (dataset.nextPostId === 0 && (hasNothingElse || findCore)) throw whyEmpty(source, chosenPosts);

  await client.query(
    `INSERT INTO ancestors (dataset_id, origin)
     SELECT $1::int, $3::uuid UNION SELECT $1, origin FROM ancestors WHERE dataset_id = $2`,
    [dataset.id, source.id, source.origin],
  );
  const { simulated, isPrivate, site, routes } = source;
  Object.assign(dataset, { simulated, isPrivate, site, routes });
  change.noteRewrite();
}

function whyEmpty(source: Dataset, chosenPosts: number): FolkscopeError {
  const cause =
    source.nextPostId === 0
      ? `"${source.name}" has no posts`
      : chosenPosts === 0
        ? "no post meets the filter and the sample"
        : "the p-core leaves no post. Choose a smaller p";
  return new FolkscopeError("INSUFFICIENT_DATA", `The new data set would be empty: ${cause}.`);
}

async function sampledUsers(
  client: Queryable,
  source: Dataset,
  sample: UserSample,
): Promise<string> {
  const { rows } = await client.query<{ id: number; name: string }>(
    "SELECT id, name FROM users WHERE dataset_id = $1",
    [source.id],
  );
  return integerArray(rows.filter(({ name }) => isSampled(name, sample)).map(({ id }) => id));
}

/** Drops the chosen posts whose user or resource is outside the core, and returns its tags. */
async function keepCore(
  client: Queryable,
  source: Dataset,
  findCore: NonNullable<Derivation["findCore"]>,
): Promise<readonly number[]> {
  // Like a folksonomy's posts, these are in the order of their ids and leave out spammers.
  await client.query("CREATE INDEX ON chosen_posts (id)");
  const { isChosen } = await loadColumns(
    client,
    {
      table: "posts",
      dataset: source,
      orderBy: ["id"],
      end: source.nextPostId,
      where:
        "NOT EXISTS (SELECT FROM users WHERE dataset_id = $1 AND users.id = user_id AND is_spammer)",
    },
    { isChosen: integers("(SELECT 1 FROM chosen_posts WHERE chosen_posts.id = posts.id)") },
  );
  const { users, resources, tags } = await findCore(await loadFolksonomy(client, source), isChosen);
  await client.query(
    "DELETE FROM chosen_posts WHERE NOT (user_id = ANY($1) AND resource_id = ANY($2))",
    [integerArray(users), integerArray(resources)],
  );
  return tags;
}

import type { PostKeys } from "../../folksonomy/keep-posts.ts";
import type { PostFilter } from "../../generated/graphql/index.ts";
import type { Dataset } from "../datasets.ts";
import { integers } from "../loading/load-columns.ts";
import { postCondition } from "./filters.ts";
import { readRows, type Reader } from "./statement.ts";

/** The posts that meet a filter, in the form in which a snapshot can find them. */
export async function matchingPosts(
  reader: Reader,
  dataset: Dataset,
  filter: PostFilter,
): Promise<PostKeys> {
  const [user, resource] = [integers("user_id"), integers("resource_id")];
  const [row] = await readRows<Record<keyof PostKeys, Buffer | null>>(
    reader,
    dataset,
    (
      statement,
    ) => `SELECT string_agg(${user.bytes}, NULL) AS user, string_agg(${resource.bytes}, NULL) AS resource
    FROM ${statement.from("posts")} WHERE ${postCondition(statement, filter)}`,
  );
  return {
    user: user.decode(row.user ? [row.user] : []),
    resource: resource.decode(row.resource ? [row.resource] : []),
  };
}

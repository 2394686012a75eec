import { refuse } from "../basics/refuse.ts";
import { mapBatches } from "../formats/writing/output-table.ts";
import type { Column, OutputTable, Row } from "../formats/writing/output-table.ts";
import type { PostFilter, RequestFilter, UserFilter } from "../generated/graphql/index.ts";
import type { Dataset, Queryable } from "../store/datasets.ts";
import { postCondition, userCondition } from "../store/reading/filters.ts";
import { requestCondition } from "../store/reading/request-filters.ts";
import { Statement } from "../store/reading/statement.ts";
import { streamPosts } from "../store/streaming/stream-posts.ts";
import { streamRequests, type NamedRequests } from "../store/streaming/stream-requests.ts";
import { attributeNames, streamUsers } from "../store/streaming/stream-users.ts";
import { requireTableFormat, type FileOptions } from "./export-file.ts";
import { pageCells, pageColumns } from "./page-cells.ts";
import { postTable, type PostRows } from "./post-table.ts";
import { namingWith, type Naming } from "./pseudonyms.ts";

/** Rows that PostgreSQL holds. This is plain data, so a link can stand for it. */
export type Selection =
  | { readonly content: PostRows; readonly filter?: PostFilter | null }
  | { readonly content: "requests"; readonly filter?: RequestFilter | null }
  | { readonly content: "users"; readonly filter?: UserFilter | null };

/** Refuses now what would otherwise fail only when a link is opened. */
export function checkSelection(
  dataset: Dataset,
  { content, filter }: Selection,
  options: FileOptions,
): void {
  const statement = new Statement(dataset);
  if (content === "users") userCondition(statement, filter);
  else if (content === "requests") requestCondition(statement, filter);
  else return void postCondition(statement, filter);
  requireTableFormat(options, content);
}

/** The client must stay in one consistent read until the table has been written. */
export async function storedTable(
  client: Queryable,
  dataset: Dataset,
  { content, filter }: Selection,
  options: FileOptions,
  onProgress: (share: number) => void,
): Promise<OutputTable> {
  const naming = namingWith(options.pseudonymKey);
  if (content === "users") return userTable(client, dataset, filter, naming);
  if (content !== "requests") {
    return postTable(streamPosts(client, dataset, filter, onProgress), content, options);
  }
  const requests = streamRequests(client, dataset, filter, onProgress);
  return {
    columns: [
      ...TRANSITION_COLUMNS,
      ["method", "text"],
      ["status", "integer"],
      ...TRAIL_COLUMNS,
      ["robot", "flag"],
      ["asset", "flag"],
    ],
    batches: mapBatches(requests, (batch) => requestRows(batch, dataset, naming)),
  };
}

export const TRANSITION_COLUMNS: readonly Column[] = [
  ["user", "text"],
  ["time", "time"],
  ...pageColumns("referer"),
  ...pageColumns("target"),
];

export const TRAIL_COLUMNS: readonly Column[] = [
  ["anonymous_visitor", "integer"],
  ["trail", "integer"],
  ["step", "integer"],
  ["count", "integer"],
  ["link_type", "text"],
];

function requestRows(
  { requests, userOf, pageOf }: NamedRequests,
  dataset: Dataset,
  naming: Naming,
): Row[] {
  const cellsOf = (page: number | null, otherwise: string): Row => {
    if (page === null) return [null, otherwise.toUpperCase()];
    const { key, isPublication } = pageOf(page);
    return pageCells(dataset, naming, key, isPublication);
  };
  return requests.map(([user, time, refererKind, referer, target, ...others]) => [
    user === null ? null : naming(userOf(user)),
    time,
    ...cellsOf(referer, refererKind),
    ...cellsOf(target, "other"),
    ...others,
  ]);
}

/** A table of users could not tell an attribute of such a name from its own column. */
export const USER_COLUMNS: readonly string[] = ["user", "spammer", "simulated"];

async function userTable(
  client: Queryable,
  dataset: Dataset,
  filter: UserFilter | null | undefined,
  naming: Naming,
): Promise<OutputTable> {
  const attributes = await attributeNames(client, dataset);
  const taken = attributes.find((name) => USER_COLUMNS.includes(name));
  if (taken !== undefined) {
    const message = `A table of users cannot hold the attribute "${taken}", which names a column of its own. Remove it.`;
    refuse(message);
  }
  return {
    columns: [
      ["user", "text"],
      ["spammer", "flag"],
      ...attributes.map((name): Column => [name, "text"]),
    ],
    batches: mapBatches(streamUsers(client, dataset, filter), (users) =>
      users.map(([name, isSpammer, values]) => [
        naming(name),
        isSpammer,
        ...attributes.map((attribute) =>
          Object.hasOwn(values, attribute) ? values[attribute] : null,
        ),
      ]),
    ),
  };
}

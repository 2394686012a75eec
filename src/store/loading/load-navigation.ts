import { shared, sharedCopy } from "../../basics/shared-arrays.ts";
import { Names } from "../../folksonomy/names.ts";
import { userAttribute } from "../../trails/build-navigation.ts";
import { GET, NO_METHOD, NO_STATUS, OTHER_METHOD, PLACES } from "../../trails/navigation.ts";
import type { BeliefCells, Navigation, Requests } from "../../trails/navigation.ts";
import { NAMED, PAGE_TYPES } from "../../trails/pages.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { floats, integers, loadColumns, texts, times } from "./load-columns.ts";

/** Turns a column of page ids into positions among the loaded pages, in place. */
type Renumber = (pageIds: Int32Array) => Int32Array;

/** A data set's pages, requests and beliefs. The client must be in a consistent read. */
export async function loadNavigation(client: Queryable, dataset: Dataset): Promise<Navigation> {
  const { id, type, owner, subject, name, isListed } = await loadColumns(
    client,
    { table: "pages", dataset, orderBy: ["id"], end: dataset.nextPageId },
    {
      id: integers("id"),
      type: integers(`array_position('{${PAGE_TYPES.join()}}'::page_type[], type) - 1`),
      owner: integers("user_id"),
      subject: integers("coalesce(tag_id, resource_id)"),
      name: texts("name"),
      isListed: integers("is_listed::int"),
    },
  );
  // Erasing a user leaves gaps among the ids.
  const positionOf = new Int32Array(dataset.nextPageId);
  id.forEach((page, position) => {
    positionOf[page] = position;
    if (type[position] === NAMED) subject[position] = position;
  });
  const renumber: Renumber = (pageIds) => {
    pageIds.forEach((page, index) => (pageIds[index] = page < 0 ? page : positionOf[page]));
    return pageIds;
  };
  return {
    pages: { type: sharedCopy(Uint8Array, type), owner, subject, names: Names.ofColumn(name).data },
    isListed: sharedCopy(Uint8Array, isListed),
    requests: await loadRequests(client, dataset, renumber),
    matrices: await loadMatrices(client, dataset, renumber),
    ...(await loadUserFacts(client, dataset)),
  };
}

async function loadRequests(
  client: Queryable,
  dataset: Dataset,
  renumber: Renumber,
): Promise<Requests> {
  const { method, status, referer, target, ...others } = await loadColumns(
    client,
    { table: "requests", dataset, orderBy: ["id"], end: dataset.nextRequestId },
    {
      user: integers("user_id"),
      time: times("requested_at"),
      method: integers(`CASE WHEN method IS NULL THEN ${NO_METHOD}
        WHEN method = 'GET' THEN ${GET} ELSE ${OTHER_METHOD} END`),
      status: integers(`coalesce(status, ${NO_STATUS})`),
      referer: integers(`CASE referer_kind WHEN 'none' THEN ${PLACES.none}
        WHEN 'external' THEN ${PLACES.external} ELSE coalesce(referer_page_id, ${PLACES.other}) END`),
      target: integers(`coalesce(target_page_id, ${PLACES.other})`),
    },
  );
  return {
    ...others,
    method: sharedCopy(Uint8Array, method),
    status: sharedCopy(Uint16Array, status),
    referer: renumber(referer),
    target: renumber(target),
  };
}

async function loadMatrices(
  client: Queryable,
  dataset: Dataset,
  renumber: Renumber,
): Promise<Navigation["matrices"]> {
  const { rows } = await client.query<{ matrix: string; literal: string }>(
    `SELECT matrix, quote_literal(matrix) AS literal FROM beliefs WHERE dataset_id = $1
      GROUP BY matrix ORDER BY matrix`,
    [dataset.id],
  );
  const matrices = new Map<string, BeliefCells>();
  for (const { matrix, literal } of rows) {
    const orderBy = ["source_page_id", "target_page_id"];
    const where = `matrix = ${literal}`;
    const { source, target, weight } = await loadColumns(
      client,
      { table: "beliefs", dataset, orderBy, end: dataset.nextPageId, where },
      { source: integers(orderBy[0]), target: integers(orderBy[1]), weight: floats("weight") },
    );
    matrices.set(matrix, { source: renumber(source), target: renumber(target), weight });
  }
  return matrices;
}

async function loadUserFacts(
  client: Queryable,
  { id, nextUserId }: Dataset,
): Promise<Pick<Navigation, "isSpammer" | "attributes">> {
  const spammers = await client.query<{ id: number }>(
    "SELECT id FROM users WHERE dataset_id = $1 AND is_spammer",
    [id],
  );
  const isSpammer = shared(Uint8Array, nextUserId);
  for (const spammer of spammers.rows) isSpammer[spammer.id] = 1;
  const { rows } = await client.query<{ key: string; values: [number, string][] }>(
    `SELECT key, json_agg(json_build_array(id, value)) AS values
      FROM users, jsonb_each_text(attributes) WHERE dataset_id = $1 AND value IS NOT NULL
      GROUP BY key ORDER BY key COLLATE "C"`,
    [id],
  );
  const attributes = new Map(
    rows.map(({ key, values }) => [key, userAttribute(nextUserId, values)]),
  );
  return { isSpammer, attributes };
}

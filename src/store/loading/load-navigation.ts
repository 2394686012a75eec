import { checkedOffset, offsetsOfGroups } from "../../basics/rows.ts";
import { shared, sharedCopy } from "../../basics/shared-arrays.ts";
import { Names } from "../../folksonomy/names.ts";
import { userAttribute } from "../../trails/build-navigation.ts";
import { BY_ROBOT, FOR_ASSET, GET, NO_METHOD, NO_STATUS } from "../../trails/navigation.ts";
import { NO_STEP, OTHER_METHOD, PLACES } from "../../trails/navigation.ts";
import type { BeliefCells, Navigation, Requests } from "../../trails/navigation.ts";
import { pageAttributes, type PageAttributes } from "../../trails/page-attributes.ts";
import { NAMED, PAGE_TYPES } from "../../trails/pages.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { tableOf } from "../partitions/table-of.ts";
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
    pageAttributes: await loadPageAttributes(client, dataset, renumber, id.length),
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
  const { rows } = await client.query<{ type: string; literal: string }>(
    `SELECT type, quote_literal(type) AS literal FROM (SELECT DISTINCT link_type AS type
      FROM ${tableOf(dataset, "requests")} WHERE dataset_id = $1 AND link_type IS NOT NULL) types
      ORDER BY type COLLATE "C"`,
    [dataset.id],
  );
  const typeList = rows.map(({ literal }) => literal).join();
  const { packed, referer, target, ...others } = await loadColumns(
    client,
    { table: "requests", dataset, orderBy: ["id"], end: dataset.nextRequestId },
    {
      user: integers("user_id"),
      visitor: integers("visitor_id"),
      time: times("requested_at"),
      // Each column costs about the same to load, so the three small ones travel as one.
      packed: integers(`(coalesce(status, ${NO_STATUS}) << 16) + 256 * (CASE WHEN method IS NULL
        THEN ${NO_METHOD} WHEN method = 'GET' THEN ${GET} ELSE ${OTHER_METHOD} END)
        + ${BY_ROBOT} * is_robot::int + ${FOR_ASSET} * is_asset::int`),
      referer: integers(`CASE WHEN is_referer_unknown THEN ${PLACES.unknown}
        WHEN referer_kind = 'none' THEN ${PLACES.none}
        WHEN referer_kind = 'external' THEN ${PLACES.external}
        ELSE coalesce(referer_page_id, ${PLACES.other}) END`),
      target: integers(`coalesce(target_page_id, ${PLACES.other})`),
      count: integers("count"),
      trail: integers("trail_id"),
      step: integers(`coalesce(step, ${NO_STEP})`),
      linkType: integers(`array_position(ARRAY[${typeList}]::text[], link_type) - 1`),
    },
  );
  const [status, method] = [shared(Uint16Array, packed.length), shared(Uint8Array, packed.length)];
  for (let request = 0; request < packed.length; request++) {
    status[request] = packed[request] >> 16;
    method[request] = packed[request] >> 8;
  }
  return {
    ...others,
    status,
    method,
    marks: sharedCopy(Uint8Array, packed),
    referer: renumber(referer),
    target: renumber(target),
    linkTypes: rows.map(({ type }) => type),
  };
}

/** A statement's answer is one string, whose length is limited. */
const BYTES_PER_STATEMENT = 2 ** 26;

async function loadPageAttributes(
  client: Queryable,
  dataset: Dataset,
  renumber: Renumber,
  pageCount: number,
): Promise<PageAttributes> {
  const { rows } = await client.query<Record<"name" | "literal" | "bytes" | "most", string>>(
    `SELECT name, quote_literal(name) AS literal, sum(octet_length(value)) AS bytes,
        max(octet_length(value))::bigint * (max(position) + 1) AS most
      FROM ${tableOf(dataset, "page_attributes")} WHERE dataset_id = $1
      GROUP BY name ORDER BY name COLLATE "C"`,
    [dataset.id],
  );
  if (rows.length === 0) return pageAttributes(pageCount, []);
  const total = (field: "bytes" | "most"): number =>
    rows.reduce((sum, row) => sum + Number(row[field]), 0);
  checkedOffset(total("bytes"), "bytes of pages' attributes");
  const nameList = rows.map(({ literal }) => literal).join();
  const { page, name, value } = await loadColumns(
    client,
    {
      table: "page_attributes",
      dataset,
      orderBy: ["page_id", "name", "position"],
      end: dataset.nextPageId,
      maxIdsPerStatement: Math.ceil(BYTES_PER_STATEMENT / total("most")),
    },
    {
      page: integers("page_id"),
      name: integers(`array_position(ARRAY[${nameList}]::text[], name) - 1`),
      value: texts("value"),
    },
  );
  const entries = { offsets: offsetsOfGroups(renumber(page), pageCount), values: name };
  return { names: rows.map((row) => row.name), entries, values: value };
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

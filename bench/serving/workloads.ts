import { post } from "../support/timing.ts";

const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
/** `hasNextPage` is not measured: PostGraphile answers it with a second, slow scan. */
const CURSOR = "pageInfo { endCursor }";

/** Each server's own way to ask for the same fields, under the same names. */
export const DIALECTS = {
  Folkscope: (dataset) => {
    const page = `{ nodes { postedAt user { name } resource { key title } tags { name } } ${CURSOR} }`;
    const root = (fields) => `{ dataset(name: "${dataset}") { ${fields} } }`;
    return {
      lookup: `query ($key: String!) ${root("resource(key: $key) { key title postCount }")}`,
      "nested list": `query ($name: String!) ${root(`user(name: $name) { posts(first: 20) ${page} }`)}`,
      "list by tag and time": `query ($tag: String!, $since: DateTime!)
        ${root(`posts(first: 20, filter: { tags: { all: [$tag] }, postedAt: { from: $since } }) ${page}`)}`,
      "list with two tags": `query ($tag: String!, $other: String!)
        ${root(`posts(first: 20, filter: { tags: { all: [$tag, $other] } }) ${page}`)}`,
      "deep page": `query ($after: String) ${root(`posts(first: 20, after: $after) ${page}`)}`,
      BLL_C: `query ($user: String, $resource: String)
        ${root("recommendTags(user: $user, resource: $resource, recommender: { algorithm: BLL_C }) { tag { name } score }")}`,
      cursors: `query ($after: String)
        ${root(`posts(first: 5000, after: $after) { edges { cursor } ${PAGE_INFO} }`)}`,
    };
  },
  PostGraphile: () => {
    const page = `{ nodes { postedAt user: userByUserId { name } resource: resourceByResourceId { key title }
      tags: postTagsByPostIdList { name } } ${CURSOR} }`;
    return {
      lookup:
        "query ($key: String!) { resource: resourceByKey(key: $key) { key title postCount } }",
      "nested list": `query ($name: String!)
        { user: userByName(name: $name) { posts: postsByUserId(first: 20) ${page} } }`,
      "list by tag and time": `query ($tag: String!, $since: Datetime!)
        { posts: taggedPosts(first: 20, tag: $tag, since: $since) ${page} }`,
      "list with two tags": `query ($tag: String!, $other: String!)
        { posts: twiceTaggedPosts(first: 20, tag: $tag, other: $other) ${page} }`,
      "deep page": `query ($after: Cursor) { posts: allPosts(first: 20, after: $after) ${page} }`,
      cursors: `query ($after: Cursor)
        { posts: allPosts(first: 5000, after: $after) { edges { cursor } ${PAGE_INFO} } }`,
    };
  },
};

const ASSIGNED =
  "assignments JOIN tags USING (dataset_id) WHERE dataset_id = $1 AND tags.id = tag_id";

/** Arguments drawn from all of the data, in an order that is shuffled but always the same. */
export async function sampleArguments({ pool }, datasetId) {
  const shuffled = async (columns, from, id) => {
    const text = `SELECT ${columns} FROM ${from} ORDER BY hashint4(${id}) LIMIT 400000`;
    return (await pool.query(text, [datasetId])).rows;
  };
  return {
    lookup: await shuffled("key", "resources WHERE dataset_id = $1", "id"),
    BLL_C: await shuffled(
      'name AS "user", key AS resource',
      `posts JOIN users USING (dataset_id) JOIN resources USING (dataset_id)
        WHERE dataset_id = $1 AND users.id = user_id AND resources.id = resource_id`,
      "posts.id",
    ),
    "nested list": await shuffled("name", "users WHERE dataset_id = $1", "id"),
    "list by tag and time": await shuffled(
      "name AS tag, assigned_at - interval '1 year' AS since",
      ASSIGNED,
      "post_id * 64 + position",
    ),
    "list with two tags": await shuffled(
      "names[1] AS tag, names[2] AS other",
      `(SELECT post_id, array_agg(name ORDER BY position) AS names FROM ${ASSIGNED} AND position < 2
        GROUP BY post_id HAVING count(*) = 2) pairs`,
      "post_id",
    ),
  };
}

/** The cursors of all posts, as the server gives them, in an order that leaps about. */
export async function sampleCursors(origin, documents) {
  const cursors = [];
  for (let pageInfo = { hasNextPage: true, endCursor: null }; pageInfo.hasNextPage;) {
    const data = await post(`${origin}/graphql`, documents.cursors, { after: pageInfo.endCursor });
    const { posts } = data.dataset ?? data;
    cursors.push(...posts.edges.map(({ cursor }) => cursor));
    pageInfo = posts.pageInfo;
  }
  return cursors.map((_, index) => ({ after: cursors[(index * 104_729) % cursors.length] }));
}

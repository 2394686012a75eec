const PAGE = "{ nodes { postedAt user { name } resource { key title } tags { name } } }";

/** The fields of a data set that each kind of query asks for, given one sampled assignment. */
export const READS = {
  lookup: ({ resource }) => `resource(key: "${resource}") { title postCount }`,
  "a user's posts": ({ user }) => `user(name: "${user}") { posts ${PAGE} }`,
  "posts by tag and time": ({ tag, time }) =>
    `posts(filter: { tags: { all: ["${tag}"] }, postedAt: { from: "${time}" } }) ${PAGE}`,
  "posts with two tags": ({ tag, other }) =>
    `posts(filter: { tags: { all: ["${tag}", "${other}"] } }) ${PAGE}`,
  "latest posts before a time": ({ time }) =>
    `posts(orderBy: TIME_DESC, filter: { postedAt: { before: "${time}" } }) ${PAGE}`,
  "a user's requests": ({ user }) => `user(name: "${user}") { requests { nodes { requestedAt } } }`,
  "complete a tag": ({ tag }) => `completeTag(prefix: "${tag.slice(0, 3)}") { name }`,
  "count a tag's posts": ({ tag }) => `posts(filter: { tags: { all: ["${tag}"] } }) { totalCount }`,
  "a user's tag cloud": ({ user }) => `user(name: "${user}") { tagCloud { count } }`,
  "related tags": ({ tag }) => `tag(name: "${tag}") { relatedTags { tag { name } } }`,
  "recommend resources": ({ user }) => `recommendResources(user: "${user}") { score }`,
  "recommend users": ({ user }) => `recommendUsers(user: "${user}") { score }`,
  "similar resources": ({ resource }) => `similarResources(resource: "${resource}") { score }`,
  "similar pages": ({ user }) => `page(path: "/user/${user}") { similarPages { similarity } }`,
  statistics: () => "statistics { assignments }",
  "most posted resources": () => "resources(orderBy: POST_COUNT_DESC) { nodes { key } }",
  "search all titles": () => `resources(filter: { search: "spices" }) { totalCount }`,
  "count posts by year": () => "countPosts(by: [YEAR]) { groups { count } }",
  "count tags by user": () => "countPosts(by: [USER], of: TAGS) { distribution { median } }",
  "count requests by page type": () => "countRequests(by: [PAGE_TYPE]) { groups { count } }",
  "tag pairs": () => "tagPairs { count }",
  "tag reuse": () => "tagReuse { decay }",
};

/** One of each family. The trained ones make fewer passes than by default, since each takes as long. */
export const RECOMMENDERS = Object.fromEntries(
  [
    "MP",
    "MP_UR",
    "GIRPTM",
    "BLL_C",
    "BLL_AC_MPR",
    "CF",
    "FOLKRANK",
    "CONTENT",
    "THREE_LT_MPR, sweeps: 4",
    "LDA, sweeps: 2",
    "PITF, epochs: 1",
    "LEARNED",
  ].map((recommender) => [
    `recommend ${recommender}`,
    ({ user, resource }) =>
      `recommendTags(user: "${user}", resource: "${resource}", recommender: { algorithm: ${recommender} }) { score }`,
  ]),
);

export const EVALUATED = Object.fromEntries(
  ["MP_UR", "GIRPTM", "BLL_C", "BLL_AC_MPR", "CF", "THREE_LT_MPR, sweeps: 4"].map((recommender) => [
    `evaluate ${recommender}`,
    recommender,
  ]),
);

/** These read all tags, or the whole graph, for each question, so they get as many at both sizes. */
export const EVALUATED_ON_LATEST = Object.fromEntries(
  ["APR", "FOLKRANK", "LDA, sweeps: 2", "PITF, epochs: 1", "FM, epochs: 1"].map((recommender) => [
    `evaluate ${recommender} on the latest posts`,
    recommender,
  ]),
);
export const LATEST_POSTS = 64;

/** The first and last tag of posts from all over the data set. */
export async function sampleArguments(pool, datasetId) {
  const { rows } = await pool.query(
    `SELECT users.name AS user, key AS resource, names[1] AS tag, names[cardinality(names)] AS other,
       to_json(posted_at) #>> '{}' AS time
     FROM datasets, generate_series(1, 200) step, posts, users, resources,
       LATERAL (SELECT array_agg(name ORDER BY position) AS names FROM assignments JOIN tags USING (dataset_id)
         WHERE dataset_id = $1 AND post_id = posts.id AND tags.id = tag_id) tagged
     WHERE datasets.id = $1 AND posts.dataset_id = $1 AND users.dataset_id = $1 AND resources.dataset_id = $1
       AND posts.id = (step * 0.618034 % 1 * next_post_id)::int AND users.id = user_id AND resources.id = resource_id
     ORDER BY step`,
    [datasetId],
  );
  return rows;
}

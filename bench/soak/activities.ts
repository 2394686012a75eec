import assert from "node:assert/strict";

const POSTS = "totalCount nodes { user { name } resource { key title } tags { name } postedAt }";
const EVALUATION = `evaluate(recommenders: [{ algorithm: MP_UR }, { algorithm: BLL_C }, { algorithm: CF }]) { table }`;
const COMPARISON = `compareHypotheses(hypotheses: ["folk", "user*tfidf"]) { chart }`;
const FORMATS = ["CSV", "JSON_LINES", "PARQUET"];

const activity = (kind, weight, run) => ({ kind, weight, run });

/** What the clients do, each as often as its weight says. */
export const ACTIVITIES = [
  activity("Lookup", 250, (client, dataset) =>
    client.read(dataset, `user(name: $user) { postCount posts(first: 5) { ${POSTS} } }`, {
      user: client.user(),
    }),
  ),
  activity("Document never seen before", 50, (client, dataset) =>
    client.read(
      dataset,
      `a${client.random.below(1e9)}: tag(name: "${client.tag()}") { relatedTags { tag { name } } }`,
    ),
  ),
  activity("Filter", 150, (client, dataset) =>
    client.read(dataset, `posts(filter: $filter, orderBy: TIME_DESC) { ${POSTS} }`, {
      filter: ["PostFilter", someFilter(client)],
    }),
  ),
  activity("Count", 40, (client, dataset) => {
    const by = client.pick(["TAG", "USER", "MONTH"]);
    return client.read(
      dataset,
      `statistics { posts } countPosts(by: [${by}]) { groups { count } }`,
    );
  }),
  activity("Recommendation", 200, (client, dataset) =>
    recommend(client, dataset, ["MP_UR", "BLL_C", "CF", "FOLKRANK"]),
  ),
  activity("Recommendation by a trained model", 60, (client, dataset) =>
    recommend(client, dataset, ["THREE_LT_MPR"]),
  ),
  activity("Similar pages", 20, (client, dataset) =>
    client.read(dataset, "page(path: $path) { similarPages { page { path } similarity } }", {
      path: `/tag/${client.tag()}`,
    }),
  ),
  activity("Save, read and delete a post", 40, saveAndDelete),
  activity("Import, use and delete a data set", 5, importAndDelete),
  activity("Evaluation as a job", 4, async (client, dataset) =>
    client.finished(await client.startJob(dataset, EVALUATION)),
  ),
  activity("Comparison as a job", 4, async (client, dataset) =>
    client.finished(await client.startJob(dataset, COMPARISON)),
  ),
  activity("Export", 6, async (client, dataset) => (await download(client, dataset)).arrayBuffer()),
  activity("Leave during a computation", 6, (client, dataset) =>
    client.abandon(dataset, client.pick([EVALUATION, COMPARISON, "tagPairs { count }"])),
  ),
  activity("Leave during an export", 4, async (client, dataset) =>
    (await download(client, dataset)).body.cancel(),
  ),
  activity("Leave a subscription, and cancel its job", 2, leaveSubscription),
];

/** Filters of many shapes, since each shape is another SQL statement. */
function someFilter(client, depth = 2) {
  const parts = () => [someFilter(client, depth - 1), someFilter(client, depth - 1)];
  const leaves = [
    () => ({ tags: { [client.pick(["all", "any", "none"])]: [client.tag(), client.tag()] } }),
    () => ({ user: { names: [client.user()] } }),
    () => ({ postedAt: { from: `${2006 + client.random.below(5)}-01-01` } }),
    () => ({ resource: { search: client.tag() } }),
  ];
  const branches = [() => ({ and: parts() }), () => ({ or: parts() })];
  return client.pick(depth > 0 ? [...leaves, ...branches] : leaves)();
}

function recommend(client, dataset, algorithms) {
  return client.read(
    dataset,
    "recommendTags(user: $user, resource: $resource, recommender: $recommender) { tag { name } score }",
    {
      user: client.user(),
      resource: `cooking-${1 + client.random.below(20)}`,
      recommender: ["RecommenderInput", { algorithm: client.pick(algorithms) }],
    },
  );
}

/** The data sets end as they began, so that any growth is the server's own. */
async function saveAndDelete(client, dataset) {
  const [user, resource] = [client.name, `cooking-${1 + client.random.below(20)}`];
  const tag = client.tag();
  await client.server.query(
    "mutation ($dataset: String!, $post: PostInput!) { savePost(dataset: $dataset, post: $post) { id } }",
    { dataset, post: { user, resource, tags: [tag] } },
  );
  const own = "recommendTags(user: $user, recommender: { algorithm: MP_U }) { tag { name } }";
  assert.deepEqual(await client.read(dataset, own, { user }), {
    recommendTags: [{ tag: { name: tag } }],
  });
  await client.server.query(
    `mutation ($dataset: String!, $user: String!, $resource: String!) {
      deletePost(dataset: $dataset, user: $user, resource: $resource) }`,
    { dataset, user, resource },
  );
}

async function importAndDelete(client) {
  const rows = Array.from(
    { length: 500 },
    (_, row) => `${client.user()},cooking-${row},${client.tag()},${1.2e9 + row}`,
  );
  const body = new FormData();
  body.append("file", new Blob([["user,resource,tag,time", ...rows].join("\n")]), "posts.csv");
  await (await client.fetch(`/import/${client.name}`, { method: "POST", body })).json();
  assert.deepEqual(await client.read(client.name, "statistics { posts }"), {
    statistics: { posts: rows.length },
  });
  await recommend(client, client.name, ["BLL_C", "THREE_LT_MPR"]);
  await client.server.query("mutation ($name: String!) { deleteDataset(name: $name) }", {
    name: client.name,
  });
}

async function download(client, dataset) {
  const fields = `export(format: ${client.pick(FORMATS)}) { assignments { url } }`;
  return client.fetch((await client.read(dataset, fields)).export.assignments.url);
}

async function leaveSubscription(client, dataset) {
  const id = await client.startJob(
    dataset,
    "evaluate(recommenders: [{ algorithm: PITF }]) { table }",
  );
  const { body } = await client.fetch("/graphql/stream", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      query: "subscription ($id: ID!) { job(id: $id) { status } }",
      variables: { id },
    }),
  });
  await body.cancel();
  await client.server.query("mutation ($id: ID!) { cancelJob(id: $id) { status } }", { id });
}

const list = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const times = (count, text) => list(count, text).join(" ");
const aliases = (count, field) =>
  times(count, (n) => `a${n}: ${typeof field === "string" ? field : field(n)}`);
const crowded = (fields) => `{ dataset(name: "crowded") { ${fields} } }`;
const idOfPost = (id) => Buffer.from(`Post:1:${id}`).toString("base64url");

/** The bodies of requests that a reading token may send, by name. */
export function costlyRequests(dataset) {
  const of = (fields) => `{ dataset(name: "${dataset}") { ${fields} } }`;
  const popular = (kind, count, fields) =>
    of(`${kind}(first: ${count}, orderBy: POST_COUNT_DESC) { nodes { ${fields} } }`);
  const ranges = `{ or: [${times(60, (n) => `{ tagCount: { min: ${n + 20}, max: ${n + 20} } }`)}] }`;
  const names = list(100_000, (n) => `name ${n}`);
  const requests = {
    "aliases of a leaf": [
      popular("tags", 1000, `relatedTags(first: 240) { tag { ${aliases(99, "name")} } }`),
    ],
    "nested lists of 1,000 tags": [
      crowded(`${"posts(first: 1) { nodes { tags { ".repeat(3)} name ${"} } } ".repeat(3)}`),
    ],
    "the largest answer": [
      popular(
        "users",
        10_000,
        "posts(first: 8) { nodes { id postedAt user { name } resource { key url } } }",
      ),
    ],
    "the longest answer": [of(`posts(first: 10000) { nodes { ${"a".repeat(6000)}: id } }`)],
    "large pages under each tag": [
      of("posts(first: 20) { nodes { tags { posts(first: 10000) { nodes { id } } } } }"),
    ],
    "slow counts": [of(aliases(20, `posts(filter: ${ranges}) { totalCount }`))],
    searches: [of(aliases(100, (n) => `resources(filter: { search: "é${n}" }) { totalCount }`))],
    "long lists in a filter": [
      `query ($n: [String!]) ${popular("users", 40, "posts(first: 10000, filter: { tags: { none: $n, any: $n }, user: { names: $n } }) { nodes { id } }")}`,
      { n: names.slice(0, 83_000) },
    ],
    "a long literal under each parent": [
      popular(
        "users",
        10_000,
        `posts(first: 1, filter: { tags: { any: ${JSON.stringify(names)} } }) { totalCount }`,
      ),
    ],
    "many objects in a variable": [
      `query ($f: [PostFilter!]) ${of("posts(filter: { or: $f }) { totalCount }")}`,
      { f: list(65_000, () => ({})) },
    ],
    "100,000 ids": [
      "query ($ids: [ID!]!) { nodes(ids: $ids) { id ... on Post { user { name } } } }",
      { ids: list(100_000, idOfPost) },
    ],
    "100,000 malformed ids": ["query ($ids: [ID!]!) { nodes(ids: $ids) { id } }", { ids: names }],
    "an error for each entry": [
      popular("tags", 10_000, `page { ${aliases(40, 'similarity(to: "?")')} }`),
    ],
    "combining accents": [
      `query ($t: String) ${of("recommendTags(title: $t, user: $t, recommender: { algorithm: CONTENT }) { score }")}`,
      { t: `a${"\u0301\u0316".repeat(1_000_000)}` },
    ],
    "many recommendations": [
      of(
        aliases(
          100,
          (n) =>
            `recommendTags(user: "sim-user-${n}", first: 1000, recommender: { algorithm: FOLKRANK }) { score }`,
        ),
      ),
    ],
    "explanations with many settings": [
      of(
        aliases(
          100,
          (n) =>
            `recommendTags(user: "sim-user-${n}", first: 100, recommender: { algorithm: CF, neighbors: ${n + 1} }) { explanation { value } }`,
        ),
      ),
    ],
    "related tags of all tags": [popular("tags", 10_000, "relatedTags(first: 40) { count }")],
    "similar pages of all tags": [
      popular("tags", 10_000, "page { similarPages(first: 20) { similarity } }"),
    ],
    "clouds of all users": [
      popular("users", 10_000, "tagEntropy page { tagCloud(first: 20) { count } }"),
    ],
    introspection: [
      `{ __schema { ${aliases(40, "types { ...T }")} } } fragment T on __Type { ${aliases(40, "fields { name type { name } }")} }`,
    ],
    "fragments that double": [
      `${of("posts(first: 1) { nodes { ...F0 } }")} ${times(150, (n) => `fragment F${n} on Post { ...F${n + 1} ...F${n + 1} }`)} fragment F150 on Post { id }`,
    ],
    "an invalid document": [`{ datasets(${times(80_000, () => "a: 1\n")}) { name } }`],
  };
  return Object.fromEntries(
    Object.entries(requests).map(([name, [query, variables]]) => [
      name,
      Buffer.from(JSON.stringify({ query, variables })),
    ]),
  );
}

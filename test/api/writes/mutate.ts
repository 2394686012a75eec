const FIELDS = {
  savePost: [
    "post: PostInput!",
    "{ id postedAt: postedAtIfKnown tags { name } resource { title } }",
  ],
  savePosts: ["posts: [PostInput!]!", "{ user { name } resource { key } }"],
  editPost: [
    "user: String!, resource: String!, addTags: [String!], removeTags: [String!], title: String, description: String",
    "{ id title description tags { name } }",
  ],
  editResource: [
    "resource: String!, title: String, url: String, description: String",
    "{ title url description }",
  ],
  deletePost: ["user: String!, resource: String!"],
  deletePosts: ["posts: [PostKey!]!"],
  recordRequests: ["requests: [RequestInput!]!, site: String"],
  setUserAttributes: [
    "user: String!, attributes: [AttributeInput!], isSpammer: Boolean",
    "{ name isSpammer }",
  ],
  renameTag: ["from: String!, to: String!", "{ id name postCount }"],
  mergeTags: ["tags: [String!]!, into: String!", "{ id name postCount }"],
  eraseUser: ["user: String!", "{ dataset { name } posts requests }"],
  deriveDataset: [
    "name: String!, filter: PostFilter, sample: UserSampleInput, core: Int, requests: RequestFilter",
    "{ name simulated site statistics { users resources tags posts assignments } }",
  ],
};

/** Runs one mutation of a data set through HTTP, and gives its result. */
export async function mutate(folkscope, dataset, field, variables) {
  const [parameters, selection = ""] = FIELDS[field];
  const declared = `dataset: String!, ${parameters}`;
  const given = declared.replace(/(\w+): [^,]+/g, "$1: $$$1");
  const document = `mutation (${declared.replace(/\w+:/g, "$$$&")}) { ${field}(${given}) ${selection} }`;
  return (await folkscope.query(document, { dataset, ...variables }))[field];
}

const post = (user, resource, tags, day) =>
  `{ user: "${user}", resource: "${resource}", tags: ${JSON.stringify(tags)}, postedAt: "2015-05-1${day}" }`;
const ARMS = `[{ name: "a", recommender: { algorithm: MP } }, { name: "b", recommender: { algorithm: MP_U } }]`;

/** The data set "d", on which each of the samples below succeeds once, in their order. */
export const SAMPLE_SET_UP = `mutation {
  importFiles(dataset: "d", files: [{ name: "mine.csv", text: "source,target,weight\\nA,B,1" }]) { simulated }
  savePosts(dataset: "d", posts: [
    ${post("ann", "r1", ["a", "b"], 1)}, ${post("ann", "r2", ["a", "c"], 2)}, ${post("ann", "r3", ["a"], 3)},
    ${post("bob", "r1", ["b"], 1)}, ${post("bob", "r2", ["a", "b"], 2)}, ${post("bob", "r3", ["c"], 3)}]) { id } }`;

/** One use of every mutation. A new mutation needs one here, and is then tested as a job too. */
export const SAMPLE_MUTATIONS = {
  trainRecommender: `trainRecommender(dataset: "d") { key }`,
  runEvaluation: `runEvaluation(dataset: "d", recommenders: [{ algorithm: MP }]) { testPosts }`,
  runExperiment: `runExperiment(datasets: ["d"], recommenders: [{ algorithm: MP }]) { evaluations { testPosts } }`,
  deleteRun: `deleteRun(dataset: "d", id: 2)`,
  createStudy: `createStudy(dataset: "d", name: "s", arms: ${ARMS}) { name }`,
  showStudyTags: `showStudyTags(dataset: "d", study: "s", user: "new") { shownTags }`,
  recordStudyTags: `recordStudyTags(dataset: "d", study: "s", impression: 2, tags: ["a"]) { savedTags }`,
  endStudy: `endStudy(dataset: "d", study: "s") { name }`,
  deleteStudy: `deleteStudy(dataset: "d", study: "s")`,
  importFiles: `importFiles(dataset: "d", files: [{ name: "p.csv", text: "user,resource,tag,time\\ncyd,r1,a,2015-05-18" }]) { simulated }`,
  createDataset: `createDataset(name: "e") { name }`,
  deleteDataset: `deleteDataset(name: "e")`,
  deriveDataset: `deriveDataset(dataset: "d", name: "copy") { name }`,
  savePost: `savePost(dataset: "d", post: ${post("cyd", "r2", ["d"], 4)}) { id }`,
  savePosts: `savePosts(dataset: "d", posts: [${post("cyd", "r3", ["d"], 5)}]) { id }`,
  editPost: `editPost(dataset: "d", user: "cyd", resource: "r3", addTags: ["e"]) { id }`,
  editResource: `editResource(dataset: "d", resource: "r3", title: "Third") { id }`,
  deletePost: `deletePost(dataset: "d", user: "cyd", resource: "r1")`,
  deletePosts: `deletePosts(dataset: "d", posts: [{ user: "cyd", resource: "r2" }])`,
  removePosts: `removePosts(dataset: "d", posts: [{ user: "cyd", resource: "r3" }]) { __typename }`,
  recordRequests: `recordRequests(dataset: "d", requests: [{ user: "ann", target: "/tag/a" }])`,
  setUserAttributes: `setUserAttributes(dataset: "d", user: "ann", attributes: [{ name: "gender", value: "female" }]) { name }`,
  deleteMatrix: `deleteMatrix(dataset: "d", name: "mine")`,
  renameTag: `renameTag(dataset: "d", from: "c", to: "z") { name }`,
  mergeTags: `mergeTags(dataset: "d", tags: ["z"], into: "b") { name }`,
  eraseUser: `eraseUser(dataset: "d", user: "bob") { posts }`,
  startJob: `startJob(query: "{ datasets { name } }") { id }`,
  cancelJob: `cancelJob(id: "00000000-0000-4000-8000-000000000000") { id }`,
};

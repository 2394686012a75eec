// What scripts/write-format-fixture.ts puts into a new fixture, and what it then asks.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runFolkscope, startServer } from "../support/processes.ts";

/** Each kind of stored model, as small as it can be made. */
const TRAINED = [
  "{ algorithm: THREE_LT_MPR, topics: 3 }",
  "{ algorithm: LDA, topics: 3 }",
  "{ algorithm: PITF, factors: 4 }",
  "{ algorithm: FM, factors: 4 }",
  "{ algorithm: CONTENT }",
  "{ algorithm: LEARNED }",
];

const NOTES = 'dataset: "notes"';
const post = (user, resource) =>
  `savePost(${NOTES}, post: { user: "${user}", resource: "${resource}", tags: ["é😀", "it's \\\\N"] }) { id }`;
const job = (query) => `startJob(query: ${JSON.stringify(query)}) { id }`;

const MUTATIONS = [
  post("sim-erased", "erased"),
  `eraseUser(${NOTES}, user: "sim-erased") { posts }`,
  post("sim-user-1", "deleted"),
  `deletePost(${NOTES}, user: "sim-user-1", resource: "deleted")`,
  post("sim-user-1", "saved"),
  `deriveDataset(${NOTES}, name: "core", core: 2) { name }`,
  ...TRAINED.map(
    (recommender) => `trainRecommender(${NOTES}, recommender: ${recommender}) { key }`,
  ),
  `runEvaluation(${NOTES}, recommenders: [{ algorithm: MP }]) { testPosts }`,
  `createStudy(${NOTES}, name: "spring", arms: [{ name: "control", recommender: { algorithm: MP } },
    { name: "recent", recommender: { algorithm: BLL_C } }]) { name }`,
  `showStudyTags(${NOTES}, study: "spring", user: "sim-user-1", resource: "saved") { id }`,
  `recordStudyTags(${NOTES}, study: "spring", impression: 1, tags: ["programming"]) { id }`,
  job("{ datasets { name } }"),
];

export async function fillDatabase(env, folder) {
  const run = async (...args) => {
    const { status, stderr } = await runFolkscope(args, env);
    if (status !== 0) throw new Error(stderr);
  };
  await run("simulate", folder, "--scale", "0.04", "--transitions", "60");
  writeFileSync(join(folder, "links.csv"), "source,target,weight\nhome,help,2\nhelp,home,1\n");
  await run("import", "notes", folder);
  writeFileSync(join(folder, "walks.txt"), "home help home\n");
  await run("import", "notes", join(folder, "walks.txt"), "--format", "trails");
  writeFileSync(join(folder, "pages.csv"), "page,topic\nhome,start\nhome,news\nhelp,start\n");
  writeFileSync(join(folder, "clicks.csv"), "ip,source,target,count\n192.0.2.1,help,home,3\n");
  await run("import", "notes", join(folder, "pages.csv"), join(folder, "clicks.csv"));

  const server = await startServer(env);
  try {
    for (const mutation of MUTATIONS) await server.query(`mutation { ${mutation} }`);
    await server.query(`{ dataset(name: "notes") { export(format: CSV) {
      prepared: users(prepare: true) { url } streamed: users { url } } } }`);
    while (!(await server.query("{ jobs { finishedAt } }")).jobs[0].finishedAt) await sleep(50);
  } finally {
    await server.stop();
  }
  await run("query", `mutation { ${job('{ dataset(name: "core") { name } }')} }`);
}

const ofNotes = (fields) => `{ dataset(name: "notes") { ${fields} } }`;

export const QUESTIONS = [
  "{ datasets { name simulated site routes version createdAt statistics { users resources tags posts assignments } } }",
  ...[
    "posts(last: 5) { nodes { user { name } resource { key title isPublication } tags { name postCount } postedAt } }",
    "users(first: 10) { nodes { name postCount isSpammer attributes { name value } } }",
    "requests(first: 5) { nodes { user { name } requestedAt refererKind referer { path } target { path } method status } }",
    'compareHypotheses(hypotheses: ["tfidf", "links"], concentrations: [1, 5]) { transitions curves { hypothesis logEvidence } }',
    'page(path: "home") { attributes { name values } } requests(last: 1) { nodes { visitor count } }',
    "runs { id createdAt manifest results { label metrics(k: 5) { f1 map } } }",
    "runs { testSetDigest findings { testPosts methods { label metrics(k: 5) { f1 map } } groups(by: HISTORY_LENGTH) { name } } }",
    "studies { name startedAt arms { name weight } impressions { user arm { name } shownTags savedTags savedAt } }",
    ...["{ algorithm: BLL_C }", ...TRAINED].map(
      (recommender) =>
        `recommendTags(user: "sim-user-1", resource: "programming-1", at: "2012-01-01T00:00:00Z", first: 3, recommender: ${recommender}) { tag { name } score trainedOnVersion }`,
    ),
  ].map(ofNotes),
];

export const JOBS_QUESTION = "{ jobs { id name status response createdAt finishedAt } }";

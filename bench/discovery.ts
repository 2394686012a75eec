import { leaveLastOut } from "../dist/folksonomy/splits.js";
import { writeDataset } from "../dist/store/writing/write-dataset.js";
import { namedPosts } from "../test/support/posts.ts";
import { realFolksonomy } from "../test/support/real-folksonomies.ts";
import { hasSharedData } from "../test/support/shared-data.ts";
import { realDataset, simulatedDataset } from "./support/datasets.ts";
import { latency, timed } from "./support/timing.ts";

const TARGETS = ["RESOURCES", "SIMILAR_RESOURCES", "USERS", "TOPICS"];
const METHODS = ["COGNITIVE", "NEIGHBORS", "POPULAR"];

const range = ({ low, high }) => `${low.toFixed(3)} to ${high.toFixed(3)}`;

export default async function (bench) {
  const paper = await simulatedDataset(bench, "paper");
  const real = [];
  for (const name of hasSharedData ? ["bibsonomy-core3", "lastfm"] : []) {
    real.push(await realDataset(bench, name));
  }
  await bench.withServer(async ({ query }) => {
    const ask = async (dataset, field) =>
      (await query(`{ dataset(name: "${dataset}") { answer: ${field} } }`)).dataset.answer;
    if (hasSharedData) {
      bench.report("Discovery at a time cut, nDCG@10", await accuracy(ask, real));
      bench.report("A replayed study on bibsonomy-core3", await replayedStudy(bench, query, ask));
    }
    bench.report("Live discovery, simulated paper size, ms", await latencies(query, ask, paper));
  });
}

async function accuracy(ask, datasets) {
  const evaluate = (dataset, args) =>
    ask(
      dataset,
      `evaluateDiscovery(${args}) { users results { method metrics { ndcg } cognitiveLead { low high } } }`,
    );
  const rows = [];
  for (const dataset of datasets) {
    for (const target of TARGETS) {
      const { seconds, result } = await timed(() => evaluate(dataset, `target: ${target}`));
      const [cognitive, ...baselines] = result.results;
      const undecayed = (await evaluate(dataset, `target: ${target}, decay: 0`)).results[0];
      const row = { "Data set": dataset, Target: target, Users: result.users };
      Object.assign(row, { COGNITIVE: cognitive.metrics.ndcg, "No decay": undecayed.metrics.ndcg });
      for (const { method, metrics, cognitiveLead } of baselines) {
        Object.assign(row, {
          [method]: metrics.ndcg,
          [`Lead over ${method}`]: range(cognitiveLead),
        });
      }
      rows.push({ ...row, Seconds: seconds });
    }
  }
  return rows;
}

/** Each user is shown tags for their real last post, and then saves that post's real tags. */
async function replayedStudy(bench, query, ask) {
  const { training, source, testPosts } = leaveLastOut(await realFolksonomy("bibsonomy-core3"));
  const records = namedPosts(training).map((post) => ({ kind: "post", ...post }));
  await writeDataset(bench.database, "replay", {}, (writer) => writer.write(records));
  const arms = Object.entries({ control: "MP_U", twin: "MP_U", paper: "THREE_LT_MPR" }).map(
    ([name, algorithm]) => `{ name: "${name}", recommender: { algorithm: ${algorithm} } }`,
  );
  await query(
    `mutation { createStudy(dataset: "replay", name: "replay", arms: [${arms.join()}]) { name } }`,
  );

  const study = `dataset: "replay", study: "replay"`;
  const show = `mutation($user: String!, $resource: String!) {
    shown: showStudyTags(${study}, user: $user, resource: $resource) { id } }`;
  const record = `mutation($id: Int!, $tags: [String!]!) {
    recordStudyTags(${study}, impression: $id, tags: $tags) { id } }`;
  const posts = namedPosts(source);
  for (const { user, resource, tags } of Array.from(testPosts, (post) => posts[post])) {
    const { shown } = await query(show, { user, resource });
    await query(record, { id: shown.id, tags });
  }

  const { results } = await ask(
    "replay",
    `study(name: "replay") { results { arm { name algorithm } users mean interval { low high }
      versusControl { interval { low high } adjustedPValue } } }`,
  );
  await query(`mutation { deleteDataset(name: "replay") }`);
  return results.map(({ arm, users, mean, interval, versusControl }) => ({
    Arm: `${arm.name} (${arm.algorithm})`,
    Users: users,
    Acceptance: mean,
    Interval: range(interval),
    "Minus control": versusControl ? range(versusControl.interval) : "",
    "Adjusted p": versusControl?.adjustedPValue,
  }));
}

async function latencies(query, ask, dataset) {
  const { nodes } = await ask(
    dataset,
    "posts(first: 1000) { nodes { user { name } resource { key } } }",
  );
  await ask(dataset, "topics { number }");
  const rows = [];
  for (const field of [
    "recommendResources",
    "similarResources",
    "recommendUsers",
    "recommendTopics",
  ]) {
    const subject = field === "similarResources" ? "resource" : "user";
    const row = { Field: field };
    for (const method of METHODS) {
      const document = `query($subject: String!) { dataset(name: "${dataset}") {
        ${field}(${subject}: $subject, method: ${method}) { score } } }`;
      const send = (index) => query(document, { subject: Object.values(nodes[index][subject])[0] });
      row[`${method} p95`] = (await latency(send, { maxSeconds: 3 })).p95;
    }
    rows.push(row);
  }
  return rows;
}

// What a restart and a write cost before the next recommendation.
import { dataPath } from "../test/support/shared-data.ts";
import { REAL_DATASETS, simulatedFile } from "./support/datasets.ts";
import { latency, timed } from "./support/timing.ts";

const RECOMMEND = `query ($dataset: String!) {
  dataset(name: $dataset) { recommendTags(user: "bench", recommender: { algorithm: BLL_C }) { score } }
}`;
const SAVE = `mutation ($dataset: String!, $resource: String!, $tag: String!) {
  savePost(dataset: $dataset, post: { user: "bench", resource: $resource, tags: [$tag] }) { id }
}`;

export default async function benchSnapshots(bench) {
  const inputs = REAL_DATASETS.map((name) => [name, dataPath(name)]);
  inputs.push(["paper size, simulated", await simulatedFile(bench, "paper")]);
  const rows = [];
  for (const [name, path] of inputs) rows.push({ data: name, ...(await measure(bench, path)) });
  bench.report("Snapshots", rows);
}

async function measure(bench, path) {
  const dataset = "snapshot";
  await bench.command(["import", dataset, path]);
  const { result, peakMegabytes } = await bench.withServer(async ({ query }) => {
    await query("{ datasets { name } }");
    const first = await timed(() => query(RECOMMEND, { dataset }));
    const afterSaving = (resourceOf) =>
      latency(
        async (index) => {
          await query(SAVE, { dataset, resource: resourceOf(index), tag: `tag ${index}` });
          await query(RECOMMEND, { dataset });
        },
        { count: 50 },
      );
    return {
      first,
      added: await afterSaving((index) => `new ${index}`),
      edited: await afterSaving(() => "edited"),
    };
  });
  const command = await bench.command([
    "query",
    RECOMMEND,
    "--variables",
    JSON.stringify({ dataset }),
  ]);
  await bench.command(["query", `mutation { deleteDataset(name: "${dataset}") }`]);
  return {
    "first answer, s": result.first.seconds,
    "command, s": command.seconds,
    "command, MB": command.peakMegabytes,
    "save and recommend, ms": result.added.p50,
    "edit and recommend, ms": result.edited.p50,
    "server, MB": peakMegabytes,
  };
}

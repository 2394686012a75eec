// Importing, adding to and deleting a large data set, and small writes. FOLKSCOPE_BENCH_PEER names
// another built checkout to run beside this one, and FOLKSCOPE_BENCH_FULL=1 adds ten times the size.
import { startServer } from "../test/support/processes.ts";
import { POST_PRESETS, scaledSimulation } from "../dist/simulation/post-presets.js";
import { dataPath } from "../test/support/shared-data.ts";
import { REAL_DATASETS, simulatedFile } from "./support/datasets.ts";
import { sideBySide, withReleases } from "./support/releases.ts";
import { post, timed } from "./support/timing.ts";

const LARGE = POST_PRESETS.large;

const TEN_POSTS = Array.from({ length: 10 }, (_, n) => `ann,r${n},t${n % 3},2015-05-18\n`).join("");
const SMALL_FILE = `user,resource,tag,time\n${TEN_POSTS}`;

const savePost = (n, rest) =>
  `savePost(dataset: "large", post: { user: "sim-user-${n}", resource: "new ${n}", ${rest} }) { id }`;

const MUTATIONS = {
  createDataset: (n) => `createDataset(name: "empty ${n}") { name }`,
  "importFiles, 10 posts into a new data set": (n) => importFiles(`sent ${n}`, SMALL_FILE),
  "importFiles, 10 posts into the large one": (n) =>
    importFiles("large", SMALL_FILE.replaceAll("ann", `ann ${n}`)),
  "savePost, a new post": (n) => savePost(n, 'tags: ["a", "b"], title: "Title"'),
  "savePost, other tags": (n) => savePost(n, 'tags: ["a", "c"]'),
  deletePost: (n) => `deletePost(dataset: "large", user: "sim-user-${n}", resource: "new ${n}")`,
};

function importFiles(name, text) {
  return `importFiles(dataset: "${name}", files: { name: "posts.csv", text: ${JSON.stringify(text)} }) { simulated }`;
}

export default (bench) =>
  withReleases(bench, async (releases) => {
    const rows = [];
    async function command(work, rounds, args, among = releases) {
      const seconds = await sideBySide(among, rounds, async ({ env }, round) => {
        await bench.database.pool.query("CHECKPOINT");
        return (await bench.command(args(round), env)).seconds;
      });
      rows.push({ work, ...seconds });
      return seconds.this;
    }

    const large = await simulatedFile(bench, "large", LARGE);
    const added = await simulatedFile(bench, "added", { ...scaledSimulation(LARGE, 0.1), seed: 2 });
    const small = await bench.input("ten-posts.csv", () => [SMALL_FILE]);
    const seconds = await command("Import 4.1 million assignments", 1, () => [
      "import",
      "large",
      large,
    ]);
    await command("Add 0.4 million to them", 1, () => ["import", "large", added]);
    await command("Add the same again", 1, () => ["import", "large", added]);
    await command("Import 10 posts", 9, (round) => ["import", `small ${round}`, small]);
    for (const name of REAL_DATASETS) {
      await command(`Import ${name}`, 3, (round) => ["import", `${name} ${round}`, dataPath(name)]);
    }
    bench.report("Mutations, in milliseconds", await mutations(releases));

    const sizes = () => Promise.all(releases.map(({ megabytes }) => megabytes()));
    const before = await sizes();
    await command("Delete the large data set", 1, () => ["delete", "large", "--yes"]);
    const [ours, peer] = (await sizes()).map((after, index) => before[index] - after);
    rows.push({ work: "MB of disk given back", this: ours, peer });

    if (process.env.FOLKSCOPE_BENCH_FULL) {
      const tenfold = await simulatedFile(bench, "tenfold", scaledSimulation(LARGE, 10));
      const alone = releases.slice(0, 1);
      const longer = await command(
        "Import 41 million",
        1,
        () => ["import", "tenfold", tenfold],
        alone,
      );
      rows.push({ work: "That time / the time for 4.1 million", this: longer / seconds });
      await command("Delete them", 1, () => ["delete", "tenfold", "--yes"], alone);
    }
    bench.report(
      "Commands, in seconds with the start of Node.js; the large data is simulated",
      rows,
    );
  });

async function mutations(releases) {
  const servers = await Promise.all(releases.map(({ env }) => startServer(env)));
  const rows = [];
  try {
    for (const [work, mutation] of Object.entries(MUTATIONS)) {
      const milliseconds = await sideBySide(servers, 101, async ({ origin }, round) => {
        const send = () => post(`${origin}/graphql`, `mutation { ${mutation(round)} }`);
        return 1000 * (await timed(send)).seconds;
      });
      rows.push({ work, ...milliseconds });
    }
  } finally {
    for (const server of servers) await server.stop();
  }
  return rows;
}

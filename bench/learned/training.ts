import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Random } from "../../dist/basics/random.js";
import { readRecords } from "../../test/support/read-records.ts";
import { dataPath, hasSharedData } from "../../test/support/shared-data.ts";
import { trainingCost } from "../../test/support/training-cost.ts";

const COOKING_TRAINING_POSTS = 12_404;

/** LEARNED at paper size and on BibSonomy, beside the built checkout that FOLKSCOPE_BENCH_PEER names, if any. */
export async function training(bench) {
  const other = process.env.FOLKSCOPE_BENCH_PEER;
  const rows = [];
  const inputs = {
    "paper size, simulated": { posts: 1, hasTitles: false },
    "paper size with titles, simulated": { posts: 1, hasTitles: true },
    ...(hasSharedData && {
      "BibSonomy 3-core": {
        posts: await jsonLines(bench, "bibsonomy.jsonl", await postsOf("bibsonomy-core3")),
      },
    }),
  };
  for (const [data, input] of Object.entries(inputs)) {
    const task = { algorithm: "LEARNED", ...input };
    const own = await trainingCost(task);
    const its = other && (await trainingCost({ ...task, dist: join(other, "dist") }));
    rows.push({
      data,
      ...own,
      ...(its && { "the other's seconds": its.seconds, "times faster": its.seconds / own.seconds }),
    });
  }
  bench.report("Training LEARNED, in processor time", rows);
}

/** CONTENT on cooking beside the `fasttext` command, on ten times the text, and on many tags. */
export async function text(bench) {
  const posts = (await postsOf("cooking")).slice(0, COOKING_TRAINING_POSTS);
  const costOf = async (name, some) =>
    trainingCost({
      algorithm: "CONTENT",
      posts: await jsonLines(bench, name, some),
    });
  bench.report("Training on the titles of cooking, in processor time", [
    { model: "CONTENT", ...(await costOf("cooking.jsonl", posts)) },
    { model: "fastText", seconds: await fastTextSeconds(bench, posts) },
    { model: "CONTENT, ten times the text", ...(await costOf("cooking-10.jsonl", tenfold(posts))) },
  ]);
  bench.report("Training CONTENT on simulated titles, in processor time", [
    {
      size: "a tenth of the paper's",
      ...(await trainingCost({ algorithm: "CONTENT", posts: 0.1 })),
    },
    {
      size: "the paper's: 103,502 tags",
      ...(await trainingCost({ algorithm: "CONTENT", posts: 1 })),
    },
  ]);
}

async function postsOf(dataSet) {
  const { records } = await readRecords(dataPath(dataSet));
  return records.filter(({ kind }) => kind === "post");
}

function jsonLines(bench, name, posts) {
  return bench.input(name, () => posts.map((post) => JSON.stringify(post)).join("\n"));
}

/** Simulated: each copy has its own tags, and its own form of a fifth of the words. */
function tenfold(posts) {
  const random = new Random(1);
  return Array.from("abcdefghij").flatMap((copy) =>
    posts.map(({ user, resource, tags, title }) => ({
      user: copy + user,
      resource: copy + resource,
      tags: tags.map((tag) => copy + tag),
      title: title.replaceAll(/\w+/g, (word) => (random.next() < 0.2 ? copy + word : word)),
    })),
  );
}

/** With the settings and the preprocessing of its tutorial. */
async function fastTextSeconds(bench, posts) {
  const lineOf = ({ tags, title }) =>
    `${tags.map((tag) => `__label__${tag} `).join("")}${title.toLowerCase().replaceAll(/[.!?,'/()]/g, " $& ")}\n`;
  const input = await bench.input("cooking.fasttext", () => posts.map(lineOf));
  const command = `TIMEFORMAT='%U %S'; time fasttext supervised -input "$0" -output "$0.model" -lr 1.0 -epoch 25 -wordNgrams 2 -thread 1 -verbose 0`;
  const { status, stderr } = spawnSync("bash", ["-c", command, input], { encoding: "utf8" });
  if (status !== 0) throw new Error(`This benchmark needs the fasttext command.\n${stderr}`);
  const [user, system] = stderr.trim().split(" ").map(Number);
  return user + system;
}

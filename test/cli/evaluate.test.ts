import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { readPredictions } from "../../src/importing/read-predictions.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { runFolkscope } from "../support/processes.ts";

const folkscope = useFolkscope();
const cwd = mkdtempSync(join(tmpdir(), "folkscope-evaluate-"));
const simulated = (users, posts) =>
  simulatePosts({
    ...POST_PRESETS.demo,
    users,
    posts,
    resources: posts / 3,
    tags: posts / 5,
    assignments: 3 * posts,
  });
beforeAll(async () => {
  await folkscope.write("demo", simulated(120, 990));
  await folkscope.write("other", simulated(8, 240));
});
afterAll(() => rmSync(cwd, { recursive: true }));

const run = (line, env = {}) =>
  runFolkscope(line.split(" "), { ...folkscope.env(), ...env }, { cwd });
const read = (path) => readFileSync(join(cwd, path), "utf8");
function file(name, text) {
  writeFileSync(join(cwd, name), text);
  return join(cwd, name);
}

describe("folkscope evaluate", () => {
  it("runs the paper's study into a folder, from which it repeats on another number of threads", async () => {
    const study = "--preset paper --split per-user-share --intervals --out study";
    const first = await run(`evaluate other ${study} --format csv`, { FOLKSCOPE_THREADS: "3" });
    expect(first).toMatchObject({ status: 0, stdout: read("study/accuracy.csv") });
    expect(first.stdout.trim().split("\n")).toHaveLength(1 + 15);
    expect(read("study/accuracy.tex")).toMatch(/users with at least 20 posts[^]*\\mathbf/);
    expect(read("study/precision-recall.svg")).toContain(">THREE_LT_MPR<");
    expect(readdirSync(join(cwd, "study"))).toContain("costs.csv");

    const again = await run(
      "evaluate other --repeat study/manifest.json --intervals --format csv",
      {
        FOLKSCOPE_THREADS: "1",
      },
    );
    expect(again).toMatchObject({ status: 0, stdout: first.stdout });
    expect(again.stderr).toContain("Every list is the same");
  });

  it("says what a search chose, and stores the run under its number", async () => {
    const first = await run("evaluate demo bll_c:decay=0.4 --search beta=0.2,0.6 --measures p@3");
    expect(first.stdout).toMatch(
      /P@3[^]*BLL_C:decay=0.4 uses beta=0.[26], chosen on a validation split/,
    );
    const [, id] = /Stored as run (\d+)/.exec(first.stderr);
    expect((await run("runs demo --first 1")).stdout).toMatch(
      new RegExp(`${id} .* BLL_C:decay=0.4`),
    );
    expect(await run(`evaluate demo --repeat ${id} --measures p@3`)).toMatchObject({
      status: 0,
      stdout: first.stdout,
    });
  });

  it("scores a user's module and a file of predictions beside its own algorithms", async () => {
    file(
      "mine.mjs",
      `export default { name: "MINE", scorer: (folksonomy) => ({
        score({ user }, scores) {
          for (const post of folksonomy.postsOfUser(user)) for (const tag of folksonomy.tagsOf(post)) scores.add(tag, 1);
        } }) };`,
    );
    await run("export test demo test.csv --core 2");
    const line =
      "evaluate demo MP_U --core 2 --module mine.mjs --predictions test.csv --measures ndcg@12 --format json";
    const [own, truth, mine] = JSON.parse((await run(line)).stdout).rows;
    expect(truth).toEqual({ Recommender: "test", "nDCG@12": { value: 1 } });
    expect(own["nDCG@12"].isSignificant).toBe(true);
    expect(mine).toEqual({ ...own, Recommender: "MINE" });
  });

  it("puts two data sets, seeds and labelled files into one folder, and reads the runs again", async () => {
    for (const name of ["demo", "other"]) {
      const { stdout } = await run(`export test ${name}`);
      for (const seed of [1, 2]) file(`${name}-${seed}.csv`, stdout);
    }
    const mine = "--predictions MINE={dataset}-{seed}.csv";
    const first = await run(`evaluate demo,other MP PITF:epochs=2 --seeds 2 ${mine} --out both`);
    expect(first.stdout).toMatch(/^other +MINE .* 1.000< ± 0.000/m);
    expect(readdirSync(join(cwd, "both"))).toEqual(
      expect.arrayContaining(["accuracy.tex", "long.csv", "precision-recall-other.svg"]),
    );
    expect(await run(`evaluate demo,other --repeat both/manifest.json ${mine}`)).toMatchObject({
      status: 0,
      stdout: first.stdout,
    });

    file("other-2.csv", read("other-2.csv").split("\n").slice(0, 4).join("\n"));
    const failed = await run(`evaluate other --repeat both/manifest.json ${mine}`);
    expect(failed).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/which version \d.* made: MINE:seed=2 on other/),
    });
    const [, id] = /run (\d+) of other/.exec(first.stderr);
    const stored = await run(`runs other ${id} --table by-history-length --bins 4 --intervals`);
    expect(stored.stdout).toMatch(/^4\+ posts .* MINE .* \[1.000, 1.000\]/m);
  });

  it.each([
    ["evaluate demo MP --bins 1,5", /needs a table with groups/],
    ["evaluate demo,other MP --predictions precious.txt", /Put \{dataset\} into/],
    ["evaluate demo BLL_X", /no algorithm "BLL_X". Did you mean/],
    ["evaluate demo MP --measures auc@5", /like map@10/],
    ["evaluate demo MP --out .", /already holds files/],
    ["evaluate demo --repeat 999", /has no run 999/],
  ])("refuses `%s`", async (line, message) => {
    file("precious.txt", "");
    expect(await run(line)).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

it("folkscope reuse prints the decay, and draws all three factors", async () => {
  const { stdout } = await run("reuse demo --out reuse");
  expect(stdout).toMatch(/decay of d = 0.\d+ \(95 % interval[^]*leaves out ages under 64 seconds/);
  for (const name of ["frequency", "recency", "context"])
    expect(read(`reuse/${name}.svg`)).toContain("Power law, R²");
});

describe("a file of predictions", () => {
  it.each([
    ["rows.csv", "user,resource,tag\nann,r1,a\nann,r1,b\n"],
    ["excel.csv", "\uFEFFUser;Item;Tag;Rank\r\nann;r1;b;10\r\nann;r1;a;9\r\n"],
    ["scores.tsv", "user\tresource\ttag\tscore\nann\tr1\tb\t-2\nann\tr1\ta\t1e-3\n"],
    ["lists.csv", 'user,resource,tags\nann,r1,"a,b"\n'],
    ["lists.jsonl", '{"user":"ann","resource":"r1","tags":["a","b"]}\n'],
  ])("is read from %s", async (name, text) => {
    expect(await readPredictions(file(name, text))).toEqual([
      { user: "ann", resource: "r1", tags: ["a", "b"] },
    ]);
  });

  it("is read from a result file of TagRec", async () => {
    expect(await readPredictions(file("tagrec.txt", "7|x, y|a, b\n8|x|\n"))).toEqual([
      { user: "7", tags: ["a", " b"] },
      { user: "8", tags: [""] },
    ]);
  });

  it("is refused with the line of a bad row", async () => {
    const path = file("bad.csv", "user,resource,tag,score\nann,r1,a,1\nann,r1,b,high\n");
    await expect(readPredictions(path)).rejects.toThrow(
      'bad.csv, line 3: the score "high" is no number',
    );
  });
});

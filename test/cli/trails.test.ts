import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { useFolkscope } from "../support/folkscope.ts";
import { writeSite } from "../trails/site.ts";

const folkscope = useFolkscope();
const folder = mkdtempSync(join(tmpdir(), "folkscope-trails-"));
const read = (...path) => readFileSync(join(folder, ...path), "utf8");
const trails = (...args) => folkscope.run(["trails", ...args], { cwd: folder });

function file(name, lines) {
  writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
  return join(folder, name);
}

beforeAll(() => Promise.all(["site", "copy"].map((name) => writeSite(folkscope, name))));
afterAll(() => rmSync(folder, { recursive: true }));

describe("folkscope trails", () => {
  it("writes every table and chart, and says why a subset is missing", async () => {
    const { status, stdout } = await trails("site", "--out", "all", "--stability");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^overall +4 +5 +7 +1 +2 +3 +5$/m);
    expect(stdout).toContain(
      "specialists: This subset has no transitions: no visitor is in the lower",
    );
    expect(stdout).toContain("female: Resampling needs at least two visitors");
    const names = readdirSync(join(folder, "all"));
    expect(names.filter((name) => name.endsWith(".svg"))).toHaveLength(11);
    expect(names).toEqual(
      expect.arrayContaining(["funnel.tex", "inside-ranking.json", "overall-stability.csv"]),
    );
    expect(read("all", "subsets.csv")).toContain("outside,2,2,3,0,0");
    expect(read("all", "inside-evidence.svg")).toContain("folk*tfidf");
  });

  it("repeats a report from its manifest, on the same data only", async () => {
    const where = JSON.stringify({ from: "1970-01-01T00:00:05Z" });
    const question = ["user", "folk*!page", "--where", where, "--subset", "overall,short-term"];
    const first = await trails(
      "site",
      ...question,
      "--long-term-days",
      "9",
      "--out",
      "first",
      "--format",
      "csv",
    );
    expect(first.stdout.split("\n")[0]).toBe(
      "subset,K,rank,hypothesis,log evidence,log Bayes factor over next,evidence",
    );
    const again = await trails("copy", "--repeat", "first/manifest.json", "--format", "csv");
    expect(again.stdout).toBe(first.stdout);

    await folkscope.write("copy", [
      { kind: "user", name: "dan", attributes: new Map([["gender", "male"]]) },
    ]);
    const changed = await trails("copy", "--repeat", "first/manifest.json");
    expect(changed.status).toBe(1);
    expect(changed.stderr).toContain("does not hold the data that this run was made on");
  });

  it("fails with the reason when the only subset is empty", async () => {
    const { status, stdout, stderr } = await trails("site", "--subset", "specialists");
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toContain("has no transitions");
  });

  it("compares an imported matrix on plain lists of states", async () => {
    const lists = file("walks.txt", ["home news home", "home shop", "home news"]);
    const matrix = file("my-guess.csv", [
      "source,target,weight",
      "home,news,2",
      "home,shop,1",
      "news,home,1",
    ]);
    await folkscope.import("walks", lists, "--format", "trails");
    await folkscope.import("walks", matrix);
    const [, , evidence, best] = JSON.parse(
      (await trails("walks", "--concentrations", "3", "--format", "json")).stdout,
    );
    expect(best.rows[0]).toMatchObject({ subset: "overall", best: "my-guess" });
    // From home, α is 3 for news and 2 for shop; from news, it is 4 for home. Each row sums to 6.
    const probability = ((3 * 4 * 2) / (6 * 7 * 8)) * (4 / 6);
    expect(evidence.rows.at(-1)["K = 3"]).toBeCloseTo(Math.log(probability), 10);
  });

  it("studies anonymous visitors to a site with its own routes, where nobody logs in", async () => {
    const line = (from, to, second) =>
      `192.0.2.1 - - [01/Jan/2020:00:00:0${second} +0000] "GET ${to} HTTP/1.1" 200 1 "https://blog.example.org${from}" "-"`;
    const log = file("blog.log", [
      line("/blog/tags/a", "/blog/tags/b", 1),
      line("/blog/tags/b", "/about", 2),
    ]);
    const posts = file("blog.csv", ["user,resource,tag", "me,1,a", "me,1,b", "me,2,a", "me,2,b"]);
    await folkscope.import(
      "blog",
      posts,
      log,
      "--site",
      "blog.example.org",
      "--route",
      "/blog/tags/:tag",
      "--route",
      "/about",
    );
    const { stdout } = await trails("blog", "folk", "page", "--contributions");
    expect(stdout).toMatch(/^\/blog\/tags\/a +1 /m);
  });
});

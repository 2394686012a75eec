import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readRecipes } from "../../scripts/build-graphiql.js";
import { hasBrowser, launchBrowser, openPage } from "../support/browser.ts";
import { createDatabase } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import { OWNER_TOKEN, startServer } from "../support/processes.ts";

let server;
beforeAll(
  async () =>
    void (server = await startServer({ DATABASE_URL: await createDatabase() }, ["--demo"])),
);
afterAll(() => server.stop());

async function run(program, ...args) {
  return JSON.parse(
    (await promisify(execFile)(program, args, { env: { ...process.env, TOKEN: OWNER_TOKEN } }))
      .stdout,
  );
}

test("the query that the server prints recommends tags from the simulated demo", async () => {
  const { data } = await run("sh", "-c", /curl[^]*/.exec(server.output.stdout)[0]);
  expect(data.dataset.recommendTags).toHaveLength(5);
  expect(await server.query("{ datasets { name simulated } }")).toEqual({
    datasets: [{ name: "demo", simulated: true }],
  });
});

const CLIENTS = [
  ["sh", "sh", "-c"],
  ["js", process.execPath, "--input-type=module", "-e"],
  ["python", "python3", "-c"],
];

test.for(CLIENTS)(
  "the %s example calls the API",
  async ([language, program, ...args], { skip }) => {
    skip(Boolean(spawnSync(program, ["--version"]).error), `${program} is not installed`);
    const [, code] = new RegExp("^```" + language + "\n(.*?)^```", "ms").exec(
      readFileSync("docs/recipes.md", "utf8"),
    );
    const response = await run(
      program,
      ...args,
      code.replace("http://127.0.0.1:4000", server.origin),
    );
    expect(response).toEqual({ data: { dataset: { statistics: { users: 120 } } } });
  },
);

test.runIf(hasBrowser)("GraphiQL opens on a recipe that runs, with no network", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page, problems } = await openPage(browser, server.origin);
  await page.goto(`/graphiql/#token=${OWNER_TOKEN}`);
  await page.getByRole("button", { name: /Execute query/ }).click();
  await eventually(() => page.getByRole("region", { name: "Result Window" }).innerText()).toContain(
    "recommendTags",
  );
  expect(await page.getByRole("tab").count()).toBeGreaterThan(10);
  expect(problems).toEqual([]);
});

test.each(readRecipes().map((recipe) => [/\w+(?=\()/.exec(recipe)[0], recipe]))(
  "the recipe %s finds something",
  async (_, recipe) => {
    const data = await server.query(recipe);
    for (const field of Object.values(data.dataset ?? data)) {
      expect(Object.values(field)).not.toEqual([]);
      expect(Object.values(field)).not.toContainEqual([]);
      expect(Object.values(field)).not.toContain(null);
    }
  },
);

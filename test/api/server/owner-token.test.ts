import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { hasBrowser, launchBrowser, openPage } from "../../support/browser.ts";
import { useDatabase } from "../../support/database.ts";
import { eventually } from "../../support/eventually.ts";
import { folderOf } from "../../support/files.ts";
import { runFolkscope, startServer } from "../../support/processes.ts";

const store = useDatabase();
const QUERY = "{ datasets { name } }";
const settingsIn = (home) => ({
  DATABASE_URL: store.url,
  FOLKSCOPE_HOME: home,
  FOLKSCOPE_OWNER_TOKEN: "",
});
const holding = (token) => ({ headers: { authorization: `Bearer ${token}` } });
const tokenIn = (home) => readFileSync(join(home, "token"), "utf8").trim();

async function serve(home, args = [], settings = {}) {
  const server = await startServer({ ...settingsIn(home), ...settings }, args);
  onTestFinished(() => server.stop());
  return server;
}

test("a server with no settings serves only whoever can read the token in its home", async () => {
  const home = folderOf({});
  const [server, twin] = await Promise.all([serve(home), serve(home)]);
  expect(readdirSync(home)).toEqual(["token"]);
  expect(statSync(join(home, "token")).mode & 0o777).toBe(0o600);
  const create = `mutation { createDataset(name: "d") { name } }`;
  for (const options of [{ headers: {} }, holding("x".repeat(48))]) {
    await expect(server.query(create, {}, options)).rejects.toHaveProperty(
      "code",
      "UNAUTHENTICATED",
    );
  }
  await server.query(create, {}, holding(tokenIn(home)));
  await twin.query(`mutation { deleteDataset(name: "d") }`, {}, holding(tokenIn(home)));
  const printed = execFileSync("sh", ["-c", /curl[^]*/.exec(server.output.stdout)[0]], {
    stdio: "pipe",
  });
  expect(JSON.parse(printed)).toEqual({ data: { datasets: [] } });
  expect(server.output.stderr).not.toContain(tokenIn(home));
});

test("a token that other users could have read is not used", async () => {
  const home = folderOf({ token: "t".repeat(48) });
  chmodSync(join(home, "token"), 0o644);
  const { status, stderr } = await runFolkscope(["serve", "--port", "0"], settingsIn(home));
  expect([status, stderr]).toEqual([1, expect.stringContaining("other users can read it")]);
});

test("a server that is given tokens makes none, and prints none", async () => {
  const [home, token] = [folderOf({}), "r".repeat(16)];
  const server = await serve(home, [], { FOLKSCOPE_READ_TOKENS: token });
  expect(readdirSync(home)).toEqual([]);
  expect(server.output.stdout).not.toMatch(/token=|rrr/);
});

test("the owner has no rate limit, and each client behind a proxy has one of their own", async () => {
  const home = folderOf({});
  const server = await serve(home, ["--anonymous-read", "--rate-limit", "2"]);
  const outcomes = async (options) => {
    const codes = [];
    for (let sent = 0; sent < 3; sent++)
      codes.push((await server.request(QUERY, {}, options)).errors?.[0].extensions.code);
    return codes;
  };
  const limited = [undefined, undefined, "LIMIT_EXCEEDED"];
  const forwarding = (addresses) => ({ headers: { "x-forwarded-for": addresses } });
  expect(await outcomes(forwarding("192.0.2.1"))).toEqual(limited);
  expect(await outcomes(forwarding("192.0.2.2"))).toEqual(limited);
  // A proxy adds the true address behind whatever the client claimed.
  expect(await outcomes(forwarding("192.0.2.3, 192.0.2.2"))).toEqual(
    Array(3).fill("LIMIT_EXCEEDED"),
  );
  expect(await outcomes(holding(tokenIn(home)))).toEqual(Array(3).fill(undefined));
});

test.runIf(hasBrowser)(
  "the printed addresses open the workbench and GraphiQL in one step",
  async () => {
    const [server, browser] = await Promise.all([serve(folderOf({})), launchBrowser()]);
    onTestFinished(() => browser.close());
    const printed = (name) => new RegExp(`${name}: +(\\S+)`).exec(server.output.stdout)[1];

    const { page: graphiql, problems } = await openPage(browser, server.origin);
    await graphiql.goto(printed("GraphiQL"));
    await graphiql.getByRole("button", { name: /Execute query/ }).click();
    await eventually(() =>
      graphiql.getByRole("region", { name: "Result Window" }).innerText(),
    ).toContain('"data"');
    expect([graphiql.url(), problems]).toEqual([`${server.origin}/graphiql/`, []]);

    const { page } = await openPage(browser, server.origin);
    await page.goto(printed("Workbench"));
    await page.getByRole("button", { name: "Choose files" }).waitFor();
    expect(page.url()).toBe(`${server.origin}/?view=import`);
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByText("This server needs a token").waitFor();
  },
);

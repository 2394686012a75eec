import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import { button, openView, panel, useWorkbench } from "../support/workbench.ts";

const TOKEN = "a-token-for-this-test";
const MARKUP = "<img src=x onerror=alert(1)>";

test("the first page's script is under 250 kB compressed", () => {
  const scripts = readFileSync("public/workbench/index.html", "utf8").match(/assets\/[\w-]+\.js/g);
  const bytes = scripts.reduce(
    (sum, script) => sum + gzipSync(readFileSync(`public/workbench/${script}`)).length,
    0,
  );
  expect(bytes).toBeLessThan(250_000);
});

describe.runIf(hasBrowser)("on a server with tokens", () => {
  const workbench = useWorkbench({ FOLKSCOPE_WRITE_TOKENS: TOKEN }, ["--anonymous-read"]);
  const REFUSED = { expectedError: /status of 401/ };
  beforeAll(() => workbench.import("notes", "posts.csv", "user,resource,tag\nann,r,web\n"));

  async function enterToken(page, opener, token) {
    await button(page, opener).click();
    await page.getByLabel("Token", { exact: true }).fill(token);
    await page.keyboard.press("Enter");
  }

  test("a wrong token gets a message and leaves the earlier rights, and one can sign out", async () => {
    const page = await workbench.open("/?view=browse", { ...REFUSED, token: null });
    const posts = panel(page, "Posts").getByRole("link", { name: "web" });
    await enterToken(page, "Sign in", "not-the-token-of-this-server");
    expect(await page.getByRole("alert").innerText()).toContain("does not know this token");
    await page.reload();
    await posts.waitFor();

    await openView(page, "Import");
    await page.getByText("Importing needs a token that may change data.").waitFor();
    await enterToken(page, "Enter a token", TOKEN);
    await button(page, "Choose files").waitFor();
    await openView(page, "Trails");
    await page.getByText("Comparing hypotheses needs a token for research.").waitFor();
    await openView(page, "Data sets");
    await page.getByText("Charting activity needs a token for research").waitFor();
    await enterToken(page, "Enter a token", "wrong again");
    await page.getByRole("alert").waitFor();
    await page.keyboard.press("Escape");
    await openView(page, "Import");
    await button(page, "Choose files").waitFor();
    await button(page, "Sign out").click();
    await page.getByText("Importing needs a token").waitFor();
  });

  test("a token that is wrong in the address, or has been withdrawn, locks no reader out", async () => {
    const page = await workbench.open("/?view=browse", {
      ...REFUSED,
      token: "from-another-server",
    });
    await page.getByText("The address held a token.").waitFor();
    expect(page.url()).not.toContain("token");
    await page.evaluate(() => localStorage.setItem("folkscope:token", "a-withdrawn-token"));
    await page.reload();
    await page.getByText("you have been signed out").waitFor();
    await panel(page, "Posts").getByRole("link", { name: "web" }).waitFor();
  });

  test("a panel's query runs in GraphiQL with the workbench's token", async () => {
    const page = await workbench.open("/");
    const [graphiql] = await Promise.all([
      page.context().waitForEvent("page"),
      panel(page, "How posts are spread").getByRole("link", { name: "Open in GraphiQL" }).click(),
    ]);
    await graphiql.getByRole("button", { name: /Execute query/ }).click();
    await eventually(() =>
      graphiql.getByRole("region", { name: "Result Window" }).innerText(),
    ).toContain('"median"');
  });

  test("users' text stays text, and a javascript: address is no link", async () => {
    const post = {
      user: MARKUP,
      resource: "javascript:alert(1)",
      title: MARKUP,
      tags: [MARKUP, "a/b&c=100%"],
    };
    const save = `mutation ($post: PostInput!) { savePost(dataset: "notes", post: $post) { id } }`;
    await workbench.server.query(save, { post }, { headers: { authorization: `Bearer ${TOKEN}` } });
    const page = await workbench.open("/?view=browse&dataset=notes&resource=javascript:alert(1)");
    await page.getByText("javascript:alert(1)", { exact: true }).waitFor();
    await panel(page, "Posts").getByRole("link", { name: MARKUP }).nth(2).waitFor();
    expect(await page.locator('a[href^="javascript"], img').count()).toBe(0);
    await panel(page, "Posts").getByRole("link", { name: "a/b&c=100%" }).click();
    await page.getByRole("heading", { name: "Tag a/b&c=100%" }).waitFor();
  });

  test("pages come with a content security policy", async () => {
    const { headers } = await fetch(workbench.server.origin);
    expect(headers.get("content-security-policy")).toContain("default-src 'self'");
  });
});

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { browserPath } from "../support/browser.ts";
import { button, panel, useWorkbench } from "../support/workbench.ts";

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

describe.runIf(browserPath)("on a server with tokens", () => {
  const workbench = useWorkbench({ FOLKSCOPE_WRITE_TOKENS: TOKEN });

  async function signedIn(address) {
    const page = await workbench.open(address, { expectedError: /status of 40[13]/, token: null });
    await button(page, "Enter a token").click();
    await page.getByLabel("Token", { exact: true }).fill(TOKEN);
    await button(page, "Use token").click();
    return page;
  }

  test("the workbench asks for a token, and for another where that one lacks the scope", async () => {
    const page = await signedIn("/");
    await panel(page, "Data sets").getByRole("link", { name: "demo (simulated)" }).waitFor();
    expect(await panel(page, "Activity").getByRole("alert").innerText()).toContain(
      "scope RESEARCH",
    );
    expect(await button(panel(page, "Activity"), "Enter a token").count()).toBe(1);
  });

  test("users' text stays text, and a javascript: address is no link", async () => {
    const post = {
      user: MARKUP,
      resource: "javascript:alert(1)",
      title: MARKUP,
      tags: [MARKUP, "a/b&c=100%"],
    };
    const save = `mutation ($post: PostInput!) { savePost(dataset: "demo", post: $post) { id } }`;
    await workbench.server.query(save, { post }, { headers: { authorization: `Bearer ${TOKEN}` } });
    const page = await signedIn("/?view=browse&dataset=demo&resource=javascript:alert(1)");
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

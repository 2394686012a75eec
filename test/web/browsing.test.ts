import { beforeAll, describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import { OWNER_TOKEN } from "../support/processes.ts";
import {
  button,
  choose,
  downloadFrom,
  expectAccessible,
  holdBack,
  openView,
  panel,
  tabTo,
  useWorkbench,
} from "../support/workbench.ts";

const LONG_URL = `https://example.org/${"long".repeat(60)}`;
const BOOKMARKS = `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<DL><p>
<DT><A HREF="https://example.org/a%20b/c?q=100%25&amp;r=x%2Fy" ADD_DATE="1400000000" TAGS="100%,tcp/ip,net">Sockets</A>
<DT><A HREF="https://example.org/caf%C3%A9" ADD_DATE="1400000100" TAGS="100%,tcp/ip">Routers</A>
<DT><A HREF="${LONG_URL}" ADD_DATE="1400000200" TAGS="net,${"word".repeat(40)}"></A>
</DL><p>`;

/** Twelve tags that contain "rock" are each more popular than "rock" itself. */
const GENRES = Array.from({ length: 12 }, (_, number) => `post-rock-${number}`).join("|");
const POSTS = `user,resource,tags,time,title
ann,r1,rock|folk,2015-01-10,First
ann,r2,jazz|folk,2015-02-10,Second
ann,r4,soul,2015-03-10,Fourth
bob,r3,${GENRES}|folk,2015-01-20,Third
cy,r3,${GENRES},2015-01-21,Third
`;

describe.runIf(hasBrowser)("in a browser", () => {
  const workbench = useWorkbench({}, []);
  beforeAll(async () => {
    await workbench.import("bookmarks", "mine.html", BOOKMARKS);
    await workbench.import(
      "site",
      "clicks.csv",
      "source,target,count\nNew_York,York,3\nYork,Leeds,2\n",
    );
    for (const name of ["music", "edited"]) await workbench.import(name, "posts.csv", POSTS);
  });

  describe("Browse", () => {
    test("opens bookmarks and tags with % and /, and says why pages are similar", async () => {
      const page = await workbench.open("/?view=browse&dataset=bookmarks", {
        viewport: { width: 700, height: 500 },
      });
      await panel(page, "Resources").getByRole("link", { name: "Sockets" }).click();
      await panel(page, "Similar pages").getByText("used only once").waitFor();
      await button(page, "Why Routers?").click();
      const shared = panel(page, "Tags that make them similar");
      await shared.getByRole("link", { name: "100%" }).waitFor();
      const overhang = () =>
        shared.evaluate((element) => element.getBoundingClientRect().bottom - innerHeight);
      await eventually(overhang).toBeLessThanOrEqual(0);
      await page.reload();
      expect(String(await downloadFrom(button(shared, "CSV")))).toMatch(
        /tcp\/ip,0\.\d+,bookmarks,Sockets,Routers/,
      );

      await panel(page, "Similar pages").getByRole("link", { name: "Routers" }).click();
      await page.getByRole("heading", { name: "Routers" }).waitFor();
      for (const tag of ["100%", "tcp/ip", "net"]) {
        await panel(page, "Tag cloud").getByRole("link", { name: tag }).click();
        await page.getByRole("heading", { name: `Tag ${tag}` }).waitFor();
      }
      await panel(page, "Posts").getByRole("link", { name: LONG_URL }).waitFor();
      await expectAccessible(page);
    });

    test("asks for a token, finds exact matches first and inner words, and pages on, by keyboard", async () => {
      const page = await workbench.open("/?view=browse&dataset=music", {
        token: null,
        expectedError: /status of 401/,
      });
      await tabTo(button(page, "Enter a token"));
      await page.keyboard.press("Enter");
      await page.getByLabel("Token", { exact: true }).waitFor();
      await page.keyboard.type(`${OWNER_TOKEN}\n`);
      const tags = () =>
        panel(page, "Tags").getByRole("listitem").getByRole("link").allInnerTexts();
      await tabTo(page.getByRole("searchbox"));
      await page.keyboard.type("Rock\n");
      await eventually(async () => (await tags())[0]).toBe("rock");
      const first = await tags();
      await tabTo(button(panel(page, "Tags"), "Next"));
      await page.keyboard.press("Enter");
      await eventually(tags).toHaveLength(2);
      expect([...first, ...(await tags())].toSorted()).toEqual(
        [...GENRES.split("|"), "rock"].toSorted(),
      );
      await page.keyboard.press("Shift+Tab");
      await page.keyboard.press("Enter");
      await eventually(tags).toEqual(first);
    });

    test("keeps each data set's place, and shows the pages of one with no posts", async () => {
      const page = await workbench.open("/?view=browse&dataset=music&user=ann");
      await page.getByRole("heading", { name: "User ann" }).waitFor();
      await choose(page, "Data set", "site");
      await page.getByRole("searchbox").fill("york");
      await page.keyboard.press("Enter");
      await panel(page, "Pages").getByText("exact match").waitFor();
      await panel(page, "Pages").getByRole("listitem").getByRole("link").first().click();
      await page.getByRole("row", { name: "Leeds 2" }).waitFor();
      await openView(page, "Recommend");
      await page.getByText("site has no posts to learn from.").waitFor();
      await page.reload();
      await choose(page, "Data set", "music");
      await openView(page, "Browse");
      expect(await page.getByRole("heading", { level: 2 }).first().innerText()).toBe("User ann");
    });
  });

  describe("Recommend", () => {
    const field = (page, name) => page.getByRole("combobox", { name, exact: true });
    const suggested = (page, algorithm) =>
      panel(page, algorithm).locator(".suggestion").allInnerTexts();
    const stored = async (user, resource) => {
      const filter = `{ user: { names: ["${user}"] }, resource: { keys: ["${resource}"] } }`;
      const { dataset } = await workbench.server.query(`{ dataset(name: "edited") {
        posts(filter: ${filter}) { nodes { tags { name } resource { title } } } } }`);
      const [post] = dataset.posts.nodes;
      return post && [post.resource.title, ...post.tags.map(({ name }) => name)];
    };
    async function type(page, name, text) {
      await field(page, name).fill(text);
      await field(page, name).blur();
    }
    async function save(page, tags) {
      await type(page, "Add tags", tags);
      await button(page, "Save").click();
      await page.getByText(new RegExp(`^Saved .*${tags}`)).waitFor();
    }

    test("opens on an example, explains a tag, and follows β, the time and an unknown user", async () => {
      const page = await workbench.open("/?view=recommend&dataset=music");
      await panel(page, "3LT+MP_r").getByText("For user ann on Third").waitFor();
      expect(await page.getByLabel("Time of the request").inputValue()).toBe("2015-03-11T00:00");
      await expectAccessible(page);
      await button(page, 'Why MP_u,r suggests "folk"').click();
      await page.getByRole("dialog").getByText("Imitating those who tagged").waitFor();
      await page.keyboard.press("Escape");

      const release = await holdBack(page, "Recommend");
      await page.getByLabel("β").fill("1");
      const file = await downloadFrom(button(panel(page, "MP_u,r"), "CSV"), release);
      expect(String(file)).toMatch(
        /^Tag,Score,Data set,Algorithm,β,User,Resource\nfolk,0\.4,music,"MP_u,r",1,ann,r3\n/,
      );
      await page.getByLabel("Time of the request").fill("2015-01-15T00:00");
      await eventually(async () => (await suggested(page, "BLL+C")).toSorted()).toEqual([
        "folk",
        "rock",
      ]);
      await type(page, "User", "nobody");
      await page.getByText("No such user in music").waitFor();
    });

    test("completes names and picks and saves tags, by keyboard", async () => {
      const page = await workbench.open(
        "/?view=recommend&dataset=edited&example=no&algorithm=MP_R",
      );
      const { keyboard } = page;
      for (const [name, typed, offer] of [
        ["User", "Y", /^cy/],
        ["Resource", "econ", /^Second/],
      ]) {
        await tabTo(field(page, name));
        await keyboard.type(typed);
        await page.getByRole("option", { name: offer }).waitFor();
        await keyboard.press("ArrowDown");
        await keyboard.press("Enter");
      }
      await panel(page, "MP_r").getByText("For user cy on Second").waitFor();
      await tabTo(button(panel(page, "MP_r"), "jazz"));
      await keyboard.press("Enter");
      await tabTo(field(page, "Add tags"));
      await keyboard.type("Brand New\n");
      await tabTo(button(page, "Save"));
      await keyboard.press("Enter");
      await eventually(() => suggested(page, "MP_r")).toContain("brand new");
      expect(await stored("cy", "r2")).toEqual(["Second", "jazz", "brand new"]);
    });

    test("saves the post that the fields name, and a typed title only for a new resource", async () => {
      const page = await workbench.open(
        "/?view=recommend&dataset=edited&user=bob&resource=r3&algorithm=MP",
      );
      await page.getByLabel("Title", { exact: true }).fill("Typed");
      await type(page, "User", "ann");
      await type(page, "Resource", "r4");
      await save(page, "calm");
      expect(await stored("ann", "r4")).toEqual(["Fourth", "soul", "calm"]);
      expect(await stored("bob", "r3")).not.toContain("calm");
      await type(page, "Resource", "r5");
      await page.getByText("No such resource in edited").waitFor();
      await save(page, "fresh");
      expect(await stored("ann", "r5")).toEqual(["Typed", "fresh"]);
    });

    test("keeps the tags that another tab has saved", async () => {
      const address = "/?view=recommend&dataset=edited&user=bob&resource=r1&algorithm=MP";
      const tabs = [await workbench.open(address), await workbench.open(address)];
      for (const tab of tabs) await panel(tab, "Save a post").getByText("bob on First").waitFor();
      await save(tabs[0], "one");
      await save(tabs[1], "two");
      await button(tabs[0], "Remove one").click();
      await save(tabs[0], "three");
      expect(await stored("bob", "r1")).toEqual(["First", "two", "three"]);
    });
  });
});

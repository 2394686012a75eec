import pg from "pg";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import {
  button,
  choose,
  downloadFrom,
  expectAccessible,
  holdBack,
  openView,
  panel,
  select,
  tabTo,
  useWorkbench,
} from "../support/workbench.ts";

const POSTS = `user,resource,tag,time
ann,r1,hip-hop,2015-01-10
ann,r2,hip-hop,2015-02-10
bob,r1,hiphop,2015-01-20
bob,r1,no-tag,2015-01-20
bob,r2,jazz,2015-04-20
`;
const SURVEY = `Participant,Picture,Words,Logged
ann,p1,sea birds,03/04/2020
bob,p1,sea,04/04/2020
`;
const TRANSITIONS = "source,target,count\nA,B,3\nB,C,2\n";
const REFUSED = { expectedError: /status of 400/ };

const chooseFile = (page, name, text) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
const firstPosts = (page) => page.getByRole("table", { name: "The first posts" });
const openTab = (page, name) => page.getByRole("tab", { name }).click();

describe.runIf(hasBrowser)("in a browser", () => {
  const workbench = useWorkbench({}, []);
  const postsOf = async (name) =>
    (await workbench.server.query(`{ dataset(name: "${name}") { statistics { posts } } }`)).dataset
      ?.statistics.posts;
  const countJobs = async () =>
    (await workbench.server.query("{ jobs(first: 100) { id } }")).jobs.length;

  beforeAll(async () => {
    await workbench.import("music", "posts.csv", POSTS, { simulated: true });
    await workbench.import("site", "clicks.csv", TRANSITIONS);
  });

  describe("Import", () => {
    test("previews, imports once on a double click, and makes the next file a new data set, which the views follow", async () => {
      const page = await workbench.open("/?view=import&dataset=music");
      await chooseFile(page, "first.csv", POSTS);
      expect(await firstPosts(page).innerText()).toContain("ann\tr1\thip-hop");
      expect(await postsOf("first")).toBeUndefined();
      const jobs = await countJobs();
      await button(page, "Import").dblclick();
      await page.getByText("Stored 4 new posts and 4 new tag assignments in first.").waitFor();
      expect(await countJobs()).toBe(jobs + 1);

      await chooseFile(page, "second.csv", "user,resource,tag\ncy,r9,folk\n");
      await page.getByLabel("Name of the new data set").fill("first");
      expect(await page.getByRole("alert").innerText()).toContain('already is a data set "first"');
      expect(await button(page, "Import").isDisabled()).toBe(true);
      await page.getByLabel("Name of the new data set").fill("second");
      await button(page, "Import").click();
      await page.getByText("Stored 1 new post and 1 new tag assignment in second.").waitFor();
      await chooseFile(page, "second.csv", POSTS);
      await button(page, "Import").click();
      await page.getByText("in second-2.").waitFor();
      expect(await Promise.all(["first", "second", "second-2"].map(postsOf))).toEqual([4, 1, 4]);

      await openView(page, "Trails");
      await page.getByText(/^second-2 has no requests/).waitFor();
      await openView(page, "Data sets");
      await openTab(page, "Export");
      await button(page, "Make a link").click();
      await page.getByRole("link", { name: "second-2-assignments.csv" }).waitFor();
    });

    test("adds nothing to a data set that took the name meanwhile", async () => {
      const page = await workbench.open("/?view=import");
      await chooseFile(page, "late.csv", POSTS);
      await firstPosts(page).waitFor();
      await workbench.import("late", "posts.csv", "user,resource,tag\ncy,r9,folk\n");
      await button(page, "Import").click();
      await page.getByRole("alert").first().getByText('"late"').waitFor();
      expect(await postsOf("late")).toBe(1);
    });

    test("maps a file's own headers by keyboard, names no flag, and previews on Enter", async () => {
      const page = await workbench.open("/?view=import", REFUSED);
      const { keyboard } = page;
      const chooser = page.waitForEvent("filechooser");
      await tabTo(button(page, "Choose files"));
      await keyboard.press("Enter");
      await (
        await chooser
      ).setFiles({
        name: "survey.csv",
        mimeType: "text/csv",
        buffer: Buffer.from(SURVEY),
      });
      await page.getByText("headers do not say what it holds").waitFor();
      for (const [role, header] of [
        ["User", "Participant"],
        ["Resource", "Picture"],
        ["One tag", "Words"],
        ["Time", "Logged"],
      ]) {
        await tabTo(select(page, role));
        await keyboard.type(header);
      }
      await page.getByRole("alert").getByText("“Date order: day first”").waitFor();
      expect(await page.locator("main").innerText()).not.toMatch(/--\w/);
      await expectAccessible(page);
      await button(page, "Go to Date order").press("Enter");
      await keyboard.type("Day");
      await firstPosts(page).getByText("2020-04-03").waitFor();
      expect(await firstPosts(page).locator(".tag").allInnerTexts()).toEqual(["sea birds", "sea"]);

      await page.getByLabel("Tag separator").fill(" ");
      await keyboard.press("Enter");
      await firstPosts(page).getByText("birds", { exact: true }).waitFor();
      expect(await postsOf("survey")).toBeUndefined();
      await tabTo(button(page, "Import"));
      await keyboard.press("Enter");
      await page.getByText("Stored 2 new posts and 3 new tag assignments").waitFor();
    });

    test("shows its progress and Cancel after leaving the view and after a reload, and stores nothing if cancelled", async () => {
      const blocker = new pg.Client(workbench.databaseUrl);
      await blocker.connect();
      onTestFinished(() => blocker.end());
      await blocker.query("BEGIN; SELECT FROM datasets WHERE name = 'music' FOR UPDATE");
      const page = await workbench.open("/?view=import&dataset=music");
      await choose(page, "Import into", "music");
      await chooseFile(page, "more.csv", "user,resource,tag\ncy,r9,folk\n");
      await button(page, "Import").click();
      await page.getByText("Starting…").waitFor();
      await openView(page, "Browse");
      await page.getByRole("link", { name: "The import into music is under way" }).click();
      await page.getByRole("progressbar").waitFor();
      await page.reload();
      await button(page, "Cancel").click();
      await page.getByText("Cancelled. Nothing was stored.").waitFor();
      await blocker.query("ROLLBACK");
      expect(await postsOf("music")).toBe(4);
    });

    test("tells the truth after a late Cancel, and shows a matrix's lost cells", async () => {
      const page = await workbench.open("/?view=import&dataset=music&into=site");
      await chooseFile(page, "hunch.csv", "source,target,weight\nA,B,1\nA,Nowhere,2\n");
      const release = await holdBack(page, "Job");
      await button(page, "Import").click();
      const matrices = `{ dataset(name: "site") { trails { matrices { totalCount } } } }`;
      await eventually(
        async () => (await workbench.server.query(matrices)).dataset.trails.matrices.totalCount,
      ).toBe(1);
      await button(page, "Cancel").click();
      release();
      await page
        .getByText("It finished before it could be cancelled, and its result is stored.")
        .waitFor();
      expect(await page.getByRole("row", { name: /^hunch/ }).innerText()).toBe(
        "hunch\t2\t1\tNowhere",
      );
    });
  });

  describe("Data sets", () => {
    test("charts posts and tag reuse, in downloads that name the data set as simulated", async () => {
      const page = await workbench.open("/?dataset=music");
      const svg = await downloadFrom(button(panel(page, "Posts over time"), "SVG"));
      expect(svg.fileName).toBe("music-simulated-posts-over-time.svg");
      expect(String(svg)).toContain("music (simulated): posts over time");
      const spread = panel(page, "How posts are spread");
      expect((await downloadFrom(button(spread, "PNG"))).toString("latin1", 1, 4)).toBe("PNG");
      expect(String(await downloadFrom(button(spread, "CSV")))).toContain(
        "Users,2,2,2,music (simulated)",
      );
      await tabTo(page.getByRole("tab", { name: "Overview" }));
      await page.keyboard.press("ArrowRight");
      await page.getByAltText("music (simulated): reuse of a tag by frequency").waitFor();
      await expectAccessible(page);
    });

    test("counts the requests and pages of a data set with no posts", async () => {
      const page = await workbench.open("/?dataset=site");
      await page.getByRole("row", { name: "B 3" }).waitFor();
      expect(await panel(page, "site").locator("dl").innerText()).toMatch(
        /^Posts\s0\sRequests\s5\sPages\s[34]$/,
      );
      await openTab(page, "Tag reuse");
      await page.getByText("site has no posts.").waitFor();
    });

    test("takes an export link away when a secret is typed, and the next one has pseudonyms", async () => {
      const page = await workbench.open("/?dataset=music&tab=export");
      const link = page.getByRole("link", { name: /\.csv$/ });
      await button(page, "Make a link").click();
      expect(String(await downloadFrom(link))).toContain("bob,r2,jazz");
      await page.getByLabel("Secret for pseudonyms").fill("sixteen characters or more");
      expect(await link.count()).toBe(0);
      await page.keyboard.press("Enter");
      const file = String(await downloadFrom(link));
      expect(file).toContain(",r2,jazz");
      expect(file).not.toContain("bob");
    });

    test("refuses an empty derivation, derives once on a double click, follows it, and deletes it", async () => {
      const page = await workbench.open("/?dataset=music&tab=derive");
      await page.getByLabel("New name").fill("january");
      await page.getByLabel("Posts before").fill("2014-01-01");
      await button(page, "Derive").click();
      expect(await page.getByRole("alert").innerText()).toContain("would be empty");
      await page.getByLabel("Posts before").fill("2015-02-01");
      const jobs = await countJobs();
      await button(page, "Derive").dblclick();
      await panel(page, "january (simulated)").getByText("Derived from").waitFor();
      expect([await countJobs(), await postsOf("january")]).toEqual([jobs + 1, 2]);
      await openView(page, "Trails");
      await page.getByText(/^january has no requests/).waitFor();

      await openView(page, "Data sets");
      await openTab(page, "Derive or delete");
      await button(page, "Delete…").click();
      await page.getByLabel("Type its name").fill("january");
      await page.keyboard.press("Enter");
      await panel(page, "All data sets").getByRole("link", { name: "site" }).waitFor();
      expect(await postsOf("january")).toBeUndefined();
    });

    test("merges tag variants by keyboard", async () => {
      await workbench.import("variants", "posts.csv", POSTS);
      const page = await workbench.open("/?dataset=variants&tab=variants");
      await tabTo(button(page, 'Merge "hip-hop" and "hiphop"'));
      await page.keyboard.press("Enter");
      await tabTo(button(page, "Merge for good"));
      await page.keyboard.press("Enter");
      await page.getByText('Merged "hiphop" into "hip-hop", which now has 3 posts.').waitFor();
      await page.getByText("No pair of tags looks alike.").waitFor();
      expect(
        (
          await workbench.server.query(
            `{ dataset(name: "variants") { tag(name: "hiphop") { id } } }`,
          )
        ).dataset.tag,
      ).toBeNull();
    });
  });
});

import { describe, expect, it } from "vitest";
import { lines, read } from "../support/files.ts";

const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:120.0) Gecko/20100101 Firefox/120.0";
const BINGBOT = "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)";

function line(path, { address = "192.0.2.1", user = "-", agent = FIREFOX, status = 200 } = {}) {
  return `${address} - ${user} [01/Jan/2024:10:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 5 "-" "${agent}"`;
}

const readLog = (routes, ...all) => read(lines(...all), { routes });
const targets = ({ clicks }) => clicks.map((click) => click.split(" > ")[1]);

describe("a log's visitors", () => {
  it("are told apart by address and agent, unless they are logged in", async () => {
    const { requests } = await readLog(
      ["/*"],
      line("/a"),
      line("/b"),
      line("/a", { address: "192.0.2.2" }),
      line("/a", { agent: `${FIREFOX} Mobile` }),
      line("/a", { user: "ann" }),
    );
    const visitors = requests.map(({ visitor }) => visitor);
    expect(visitors.map((visitor) => visitors.indexOf(visitor))).toEqual([0, 0, 2, 3, 4]);
    expect(visitors[4]).toBeUndefined();
  });

  it("are robots by their agent, unless they are logged in", async () => {
    const { requests } = await readLog(
      ["/*"],
      line("/a"),
      line("/a", { agent: "-" }),
      line("/a", { agent: BINGBOT }),
      line("/a", { agent: BINGBOT, user: "ann" }),
    );
    expect(requests.map(({ isRobot }) => Boolean(isRobot))).toEqual([false, false, true, false]);
  });
});

describe("a log's pages", () => {
  it("are no assets, though a tag may be called like one", async () => {
    const paths = ["/theme.CSS?v=2", "/wiki/Logo.png", "/tag/node.js", "/v1.2/notes", "/a.pdf"];
    const log = await readLog(
      ["/*", "/wiki/:name", "/tag/:tag"],
      ...paths.map((path) => line(path)),
    );
    expect(targets(log)).toEqual([
      "other",
      "other",
      "TAG:node.js",
      "NAMED:/v1.2/notes",
      "NAMED:/a.pdf",
    ]);
    expect(log.requests.map(({ isAsset }) => isAsset)).toEqual([true, true, false, false, false]);
  });

  it("may be named in the query string, of which nothing else is kept", async () => {
    const paths = ["/?token=SECRET&q=%23Web", "/?q=css+grid", "/?token=SECRET"];
    const log = await readLog(["/", "/?q=:tag"], ...paths.map((path) => line(path)));
    expect(targets(log)).toEqual(["TAG:web", "TAG:css grid", "NAMED:/"]);
  });

  it("leave out what is excluded", async () => {
    const paths = ["/admin", "/admin/users/1", "/feed.xml?a=1", "/?flav=rss", "/administration"];
    const log = await readLog(
      ["/*", "!/admin/*", "!*.xml", "!*?flav=*"],
      ...paths.map((path) => line(path)),
    );
    expect(targets(log)).toEqual(["other", "other", "other", "other", "NAMED:/administration"]);
  });

  it("get routes suggested if none matches, whatever scanners try", async () => {
    const paths = ["/blog/tags/bees", "/blog/2024/hives", "/blog/2023/soil", "/logo.png"];
    const log = readLog(
      undefined,
      ...paths.map((path) => line(path)),
      line("/user/login", { status: 404 }),
    );
    await expect(log).rejects.toThrow(
      "use --route '/blog/tags/:tag' --route '/*', or for the commonest paths only, " +
        "--route '/blog/tags/:tag' --route '/blog/*'.",
    );
  });
});

describe("counted transitions", () => {
  const counted = ({ requests, clicks }) =>
    requests.map(({ count, linkType }, at) => [
      clicks[at].replaceAll("NAMED:", ""),
      count,
      linkType,
    ]);

  it.each([[[]], [["prev\tcurr\ttype\tn"]]])(
    "are read from a clickstream under %j",
    async (header) => {
      const rows = [
        "other-search\tBee\texternal\t70",
        "other-empty\tBee\texternal\t30",
        'Bee\t"Honey"\tlink\t12',
      ];
      const file = await read(lines(...header, ...rows));
      expect(file.format).toBe("clickstream");
      expect(counted(file)).toEqual([
        ["- external > Bee", 70, "external"],
        ["- none > Bee", 30, "external"],
        ['- Bee > "Honey"', 12, "link"],
      ]);
    },
  );

  it("are read from a clickstream that was saved as CSV", async () => {
    const file = await read(lines("prev,curr,type,n", 'other-search,"Paris,_Texas",external,70.0'));
    expect(counted(file)).toEqual([["- external > Paris,_Texas", 70, "external"]]);
  });

  it("are read from a table, unless it is said to be a hypothesis", async () => {
    const table = lines("source,target,count", "A,B,3.0", "B,A,0");
    const file = await read(table);
    expect([counted(file), file.dropped]).toEqual([
      [["- A > B", 3, undefined]],
      { "count of 0": 1 },
    ]);
    expect((await read(table, { hypothesis: "mine" })).beliefs).toHaveLength(2);
    await expect(read(lines("source,target,count", "A,B,0.5"))).rejects.toThrow(
      "not a whole number",
    );
  });
});

describe("pages' attributes", () => {
  const described = ({ records }) =>
    records.map(({ page, attributes }) => [page.name ?? page.tag, ...attributes]);

  it("are the other columns of a table of pages", async () => {
    const file = await read(
      lines("Page;Author;Lat;Lng", "Vienna;Ann;48,2;16,4", "/tag/web;Bob;;NaN"),
    );
    expect(file.format).toBe("pages");
    expect(described(file)).toEqual([
      ["Vienna", ["author", "Ann"], ["latitude", "48.2"], ["longitude", "16.4"]],
      ["web", ["author", "Bob"]],
    ]);
    await expect(read(lines("page,lat,lon", "A,148,16"))).rejects.toThrow("from -90 to 90");
  });

  it("are not taken from a table of requests", async () => {
    const file = await read(
      lines("ip,time,page", "192.0.2.1,10,A", "192.0.2.2,11,B", "192.0.2.1,12,C"),
    );
    expect(file.clicks).toEqual(["- none > NAMED:A", "- none > NAMED:B", "- NAMED:A > NAMED:C"]);
  });

  it("are the texts of a folder, which is reported as one file", async () => {
    const folder = await read({
      "%C3%85land.txt": "Islands.",
      "100%.txt": "All of it.",
      "none.txt": " ",
    });
    expect(described(folder)).toEqual([
      ["Åland", ["text", "Islands."]],
      ["100%", ["text", "All of it."]],
    ]);
    expect(folder.report.files).toMatchObject([{ format: "texts", rowsRead: 3, rowsKept: 2 }]);
  });

  it("are not taken from a folder of trails", async () => {
    const trails = lines("a b c", "b a", "c a b");
    expect((await read({ "monday.txt": trails, "tuesday.txt": trails })).format).toBe("trails");
  });
});

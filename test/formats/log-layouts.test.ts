import { expect, test } from "vitest";
import { logParser } from "../../src/formats/navigation/logs/log-parser.ts";
import { lines, read } from "../support/files.ts";
import { LOG_LAYOUTS, logOf } from "./log-layouts.ts";

const client = { address: "192.0.2.7", agent: "Browser/1.0 (X11)" };
const REQUESTS = [
  { ...client, user: "ann", target: "/tag/web?p=2", referer: "https://site.example/user/bo" },
  { ...client, user: "", target: "/user/bo", referer: "https://site.example/tag/web" },
];
const site = { site: "site.example" };
const rest = '[04/Jan/2024:10:00:00 +0000] "GET /tag/web HTTP/1.1" 200 5';

test.each(Object.keys(LOG_LAYOUTS))("reads users, referers and times from %s", async (layout) => {
  const log = logOf(layout, REQUESTS);
  const { format, clicks, times, requests } = await read(log);
  expect(format).toBe("access-log");
  expect(clicks).toEqual(["ann USER:bo > TAG:web", "- TAG:web > USER:bo"]);
  expect(times).toEqual(["2024-01-04T10:00:00Z", "2024-01-04T10:00:00Z"]);
  expect(requests[0]).toMatchObject({ method: "GET", status: 200 });
  const entry = log.split("\n").map(logParser()).find(Boolean);
  expect(entry.target).toBe("/tag/web?p=2");
  expect(entry.address).toContain("192.0.2.7");
});

test("the common format has requests, and says that it has no referers", async () => {
  const { clicks, settings } = await read(lines(`192.0.2.1 - ann ${rest}`));
  expect(clicks).toEqual(["ann none > TAG:web"]);
  expect(settings.referers).toContain("none in this log");
});

test.each([
  ["web1 nginx: client.example.net - ann", "ann"],
  ["web1 nginx: 192.0.2.1 identity ann", "ann"],
  ["web1 nginx: 192.0.2.1 ann", "ann"],
  ["192.0.2.1 - [192.0.2.1] - ann", "ann"],
  ["192.0.2.1 - 2001:db8::7", "-"],
  ["192.0.2.1 - - site.example", "-"],
  ["192.0.2.1 - j\\xf6rg", "j%f6rg"],
])("the user of %s is %s", async (front, user) => {
  expect((await read(lines(`${front} ${rest}`))).clicks).toEqual([`${user} none > TAG:web`]);
});

test("bytes in a referer or an agent lose no request, be they escaped or raw", async () => {
  const log = [
    `192.0.2.1 - - ${rest} "http://\\xe4\\xe5.example/" "x"`,
    `192.0.2.1 - - ${rest} "http://\xe4\xe5.example/" "\xff"`,
    logOf("nginx's JSON", [{ ...REQUESTS[1], referer: "http://BYTE/" }]).replace("BYTE", "\\xE4"),
  ];
  const { requests } = await read(Buffer.from(lines(...log), "latin1"), site);
  expect(requests.map(({ referer }) => referer)).toEqual(["external", "external", "external"]);
  const inLatin1 = Buffer.from(lines(`192.0.2.1 - jörg ${rest}`), "latin1");
  await expect(read(inLatin1)).rejects.toThrow("--encoding");
});

test("a few requests among a container's other output are found", async () => {
  const noise = Array(30).fill("web-1  | /docker-entrypoint.sh: Launching a script");
  const { requests, dropped } = await read(lines(...noise) + logOf("Compose", REQUESTS));
  expect([requests.length, dropped]).toEqual([2, { "not a request": 30 }]);
});

test("a W3C log may change its fields, and its servers encode paths in their own ways", async () => {
  const { clicks, times } = await read(
    lines(
      "#Software: Microsoft Internet Information Services 10.0",
      "#Date: 2024-01-03 00:00:00",
      "#Fields: time cs-uri-stem",
      "10:00:00 /tag/css+grid",
      "#Software: none",
      "#Fields: date time x-edge-location cs(Host) cs-uri-stem x-host-header",
      "2024-01-04\t10:00:00\tVIE\td1.cdn.example\t/tag/c%252B%252B\tsite.example",
    ),
  );
  expect(clicks).toEqual(["- none > TAG:css grid", "- none > TAG:c++"]);
  expect(times).toEqual(["2024-01-03T10:00:00Z", "2024-01-04T10:00:00Z"]);
});

test("virtual hosts show the site where referers do not, and an inner name hides nothing", async () => {
  const on = (host, tail = "") => `${host} 192.0.2.1 - ann ${rest}${tail}`;
  await expect(read(lines(on("a.example"), on("b.example")))).rejects.toThrow("--site");
  const mostlyA = await read(lines(...Array(5).fill(on("a.example")), on("b.example")));
  expect([mostlyA.report.site, mostlyA.dropped]).toEqual(["a.example", { "another site": 1 }]);
  const proxied = on("app.lan.example", ' "https://site.example/tag/web" "x"');
  expect((await read(lines(proxied))).clicks).toEqual(["ann TAG:web > TAG:web"]);
});

test("JSON Lines with sessions, or with posts, are no log", async () => {
  const row = { user: "ann", ip: "192.0.2.1", time: 10, url: "https://site.example/tag/a" };
  const formatOf = async (more) => (await read(JSON.stringify({ ...row, ...more }))).format;
  expect(await formatOf({ session: "s", status: 200 })).toBe("requests");
  expect(await formatOf({ tags: ["a"], status: "read" })).toBe("table");
});

test.each([
  ["timings", '"GET /tag/web HTTP/1.1" 200 5 rt=0.1 urt="0.1"'],
  ["a timing in quotes", '"GET /tag/web HTTP/1.1" 200 5 "0.004"'],
  ["the host, and a status in quotes", 'site.example "GET /tag/web HTTP/1.1" "200" 5'],
  ["a query string without its question mark", '"GET /tag/web&key=1 HTTP/1.1" 200 5'],
  ["an encoded query string", '"GET /tag/web%3Fkey%3D1 HTTP/1.1" 200 5'],
  ["a session's id in the path", '"GET /tag/web;jsessionid=A1 HTTP/1.1" 200 5'],
])("a combined line may have %s", async (_, middle) => {
  const line = `192.0.2.1 - ann  [04/Jan/2024:10:00:00 +0000] ${middle} "https://site.example/user/bo" "x"`;
  expect((await read(lines(line), site)).clicks).toEqual(["ann USER:bo > TAG:web"]);
});

test("a request that Caddy's proxy also notes counts once", async () => {
  const line = logOf("Caddy", [REQUESTS[0]]);
  const by = (logger) => line.replace("{", `{"logger":"${logger}",`);
  const log = by("http.handlers.reverse_proxy") + by("http.log.access.log0");
  expect((await read(log, site)).requests).toHaveLength(1);
});

const [ADDRESS, AGENT, TARGET] = ["203.0.113.7", "Mozilla/5.0 Secret", "/tag/web?key=secret"];
const PLAIN_LOG = lines(`INFO ${ADDRESS} "GET ${TARGET} HTTP/1.1" 200 OK`);
const ltsv = (user) => `time:10:00:00\thost:2001:db8::7\tuser:${user}\treq:GET ${TARGET} HTTP/1.1`;

test.each([
  ["labelled values", lines(ltsv("ann"), ltsv("-"), ltsv("bo")), "looks like a log"],
  ["a folder of .txt files", { "a.txt": PLAIN_LOG, "b.txt": PLAIN_LOG }, "looks like a log"],
  ["one text among others", { "a.txt": "Bees.", "b.txt": "Ants.", "c.txt": PLAIN_LOG }, "texts"],
  [
    "a table of pages",
    lines("page,from host,browser", `${TARGET},${ADDRESS},${AGENT}`),
    "requests",
  ],
  ["a table of pairs", lines("client,source,target", `${ADDRESS},/,${TARGET}`), "requests"],
  ["a table of users", lines("user,last seen at,browser", `ann,${ADDRESS},${AGENT}`), "users"],
  ["a table of users and paths", lines("user,endpoint", `ann,${TARGET}`), "target=endpoint"],
  ["a table of posts", lines("user,url,tags,verb,src ip", `a,${TARGET},x,GET,${ADDRESS}`), "a log"],
])("a log that is written as %s keeps its clients private", async (_, content, outcome) => {
  const unstored = (key, value) =>
    ["detail", "visitor"].includes(key) ? undefined : value instanceof Map ? [...value] : value;
  const text = await read(content).then(
    ({ report, records }) => JSON.stringify([report, records], unstored),
    String,
  );
  expect(text).toContain(outcome);
  expect(text).not.toMatch(/203\.0\.113|2001:db8|secret/i);
});

test("a W3C log that was saved as CSV tells its visitors apart", async () => {
  const { clicks } = await read(
    lines(
      "date,time,c-ip,cs-username,cs-method,cs-uri-stem,sc-status",
      "2024-01-04,10:00:00,192.0.2.1,-,GET,/tag/a,200",
      "2024-01-04,10:00:01,192.0.2.2,-,GET,/tag/b,200",
      "2024-01-04,10:00:02,192.0.2.1,-,GET,/tag/c,200",
    ),
  );
  expect(clicks).toEqual(["- none > TAG:a", "- none > TAG:b", "- TAG:a > TAG:c"]);
});

import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

function entry({
  start = "192.0.2.1 - anna",
  time = "01/Jan/2009:12:00:00 +0000",
  path = "/tag/web",
  referer = "https://www.site.example/user/bo",
  agent = "Browser/1.0",
} = {}) {
  return `${start} [${time}] "GET ${path} HTTP/1.1" 200 512 "${referer}" "${agent}"`;
}
const site = { site: "site.example" };

test("reads a request as pages, and keeps nothing private", async () => {
  const log = lines(
    entry({
      path: "/tag/C%2B%2B/?token=abc",
      referer: "http://site.example:8080/user/bo/a%2Fb?q=abc",
    }),
    entry({
      start: "192.0.2.1 - -",
      path: "/style.css",
      referer: "https://other.example/user/abc",
    }),
    entry({ referer: "-" }),
    entry({ referer: "https://site.example.evil.example/user/abc" }),
    "192.0.2.1 - abc [01/Jan",
  );
  const { format, clicks, requests, report, dropped } = await read(log, {
    site: "https://WWW.site.example/",
  });
  expect(format).toBe("access-log");
  expect(clicks).toEqual([
    "anna USER_TAG:bo:a/b > TAG:c++",
    "- external > other",
    "anna none > TAG:web",
    "anna external > TAG:web",
  ]);
  expect(requests[0]).toMatchObject({ method: "GET", status: 200 });
  expect(dropped).toEqual({ "not a request": 1 });
  const stored = requests.map((request) => ({ ...request, detail: undefined, visitor: undefined }));
  expect(JSON.stringify({ report, stored })).not.toMatch(/abc|192\.0|Browser|other\.example/);
});

test("times with different offsets are true instants", async () => {
  const log = lines(
    entry({ time: "01/Jan/2009:12:00:00 +0530" }),
    entry({ time: "01/Jan/2009:01:00:00 -0800" }),
  );
  expect((await read(log, site)).times).toEqual(["2009-01-01T06:30:00Z", "2009-01-01T09:00:00Z"]);
});

test.each([
  ["IPv6", "2001:db8::1 - anna", "anna"],
  ["a virtual host", "www.site.example:443 192.0.2.1 - anna", "anna"],
  ["a server's inner name", "localhost:80 ::1 - anna", "anna"],
  ["proxies", "192.0.2.1, 192.0.2.2, 192.0.2.3 - anna", "anna"],
  ["a space in the name", "192.0.2.1 - anna b", "anna b"],
  ["escaped bytes", "192.0.2.1 - bj\\xc3\\xb6rn", "björn"],
])("finds the user in a line with %s", async (_, start, user) => {
  const log = lines(entry({ start, path: '/tag/a\\"b', agent: 'Say \\"hi\\" \\\\' }) + " 0.004");
  expect((await read(log, site)).clicks).toEqual([`${user} USER:bo > TAG:a"b`]);
});

test("lines of another virtual host, and noise, are counted", async () => {
  const log = lines(
    entry(),
    entry({ start: "other.example:80 192.0.2.1 - anna" }),
    '192.0.2.1 - - [01/Jan/2009:12:00:00 +0000] "\\x16\\x03" 400 0 "-" "-"',
    entry({ time: "31/Feb/2009:12:00:00 +0000" }),
    entry().slice(0, -5),
  );
  expect((await read(log, site)).dropped).toEqual({ "another site": 1, "not a request": 3 });
});

test("the site is the host whose referers are also requested", async () => {
  const search = entry({ path: "/user/bo", referer: "https://search.example/?q=bo" });
  const log = lines(search, search, search, ...Array(10).fill(entry()));
  expect((await read(log)).report.site).toBe("site.example");
  await expect(read(lines(search))).rejects.toThrow("Name the host with --site");
  await expect(read(log, { site: "sight.example" })).rejects.toThrow("If it is from site.example");
});

test("a log with no known page asks for routes", async () => {
  const blog = lines(entry({ path: "/blog/tags/web" }));
  await expect(read(blog, site)).rejects.toThrow("--route");
  expect((await read(blog, { ...site, routes: ["/blog/tags/:tag"] })).clicks).toEqual([
    "anna other > TAG:web",
  ]);
});

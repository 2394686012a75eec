import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

test("reads paths, URLs and statuses, and leaves out what has no column", async () => {
  const { format, clicks, requests, report } = await read(
    lines(
      "User,Time,Referrer,Target,Status",
      "anna,10,https://site.example/tag/a,https://site.example/user/bo?page=2,200",
      ",20,(direct),/tag/a,404",
      "bo,30,search.example/find?q=a,site.example/tag/a,",
    ),
  );
  expect(format).toBe("requests");
  expect(report.site).toBe("site.example");
  expect(clicks).toEqual(["anna TAG:a > USER:bo", "- external > TAG:a", "bo external > TAG:a"]);
  expect(requests.map(({ method, status }) => [method, status])).toEqual([
    [undefined, 200],
    [undefined, 404],
    [undefined, undefined],
  ]);
});

test("with no referer column, a session's requests follow one another in time", async () => {
  const rows = ["anna,s1,10,A", "anna,s2,11,X", "anna,s1,20,B", "anna,s1,30,C"];
  const expected = [
    "anna none > NAMED:A",
    "anna none > NAMED:X",
    "anna NAMED:A > NAMED:B",
    "anna NAMED:B > NAMED:C",
  ];
  for (const ordered of [rows, rows.toReversed()]) {
    expect((await read(lines("user,session,time,page", ...ordered))).clicks).toEqual(expected);
  }
});

test("with no session either, a user's do, and those of strangers do not", async () => {
  const { clicks } = await read(
    lines("user,time,target", "anna,1,A", "bo,2,X", "anna,3,B", ",4,Y", ",5,Z"),
  );
  expect(clicks.filter((click) => !click.includes("none"))).toEqual(["anna NAMED:A > NAMED:B"]);
});

test("with no user column each session is a visitor, whose id is not kept", async () => {
  const { requests } = await read(lines("session,page", "cookie1,A", "cookie1,B", "cookie2,A"));
  expect(new Set(requests.map(({ user }) => user)).size).toBe(2);
  expect(requests[0].user).not.toContain("cookie");
});

test("a log that was saved as a table keeps no address or query string", async () => {
  const { clicks, requests } = await read(
    lines(
      "visitor,time,request",
      "192.0.2.1,1,GET /tag/a?key=secret HTTP/1.1",
      "192.0.2.2,2,index.php?key=secret",
      "192.0.2.1,3,POST /tag/b HTTP/1.1",
    ),
  );
  expect(clicks).toEqual(["- none > TAG:a", "- none > NAMED:index.php", "- TAG:a > TAG:b"]);
  expect(requests.map(({ method }) => method)).toEqual(["GET", undefined, "POST"]);
});

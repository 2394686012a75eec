import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const ROWS = lines('2003-01-01 01:00:00\t2\t7\t"Web', "2003-01-01 01:00:00\t2\t7\tsystem:unfiled");

test("reads time, user, resource and tag, with no quoting", async () => {
  const { format, posts, dropped } = await read(ROWS);
  expect(format).toBe("pints");
  expect(posts).toEqual([["2", "7", ['"web'], "2003-01-01T01:00:00Z"]]);
  expect(dropped).toEqual({ "only automatic tags": 1 });
});

test("keeps automatic tags on request", async () => {
  expect((await read(ROWS, { keepAutomaticTags: true })).tags).toContain("system:unfiled");
});

test("the same shape with a header, or with columns given, is an ordinary table", async () => {
  const row = "2003-01-01\tr\tu\tt";
  const post = [["u", "r", ["t"], "2003-01-01T00:00:00Z"]];
  expect((await read(lines("date\titem\tuser\ttag", row))).posts).toEqual(post);
  const columns = { time: "1", resource: "2", user: "3", tag: "4" };
  expect((await read(lines(row), { columns })).posts).toEqual(post);
});

import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

test("reads fractions of a second and zones, and drops automatic tags", async () => {
  const { format, posts, report } = await read(
    lines(
      "42|9f8e|2004-11-04 02:25:05.5+00|Ecology",
      "43|9f8e|2004-11-04 02:25:05+01|a|b",
      "44|9f8e|2004-11-04 02:25:05+00|no-tag",
      "44|9f8e|2004-11-04 02:25:05+00|file-import",
    ),
  );
  expect(format).toBe("citeulike");
  expect(posts).toEqual([
    ["9f8e", "42", ["ecology"], "2004-11-04T02:25:05.500Z"],
    ["9f8e", "43", ["a|b"], "2004-11-04T01:25:05Z"],
  ]);
  expect(report.files[0].automaticTags).toBe(2);
});

test("a separator at the end of a row is no part of the tag", async () => {
  expect((await read("42|9f8e|2004-11-04 02:25:05+00|ecology|\n")).tags).toEqual(["ecology"]);
});

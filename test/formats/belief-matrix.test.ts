import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

test("is named after its file, and holds named pages or paths", async () => {
  const { format, beliefs } = await read({
    "near.csv": lines("source;target;weight", "A;B;0,5", "/tag/Web;/user/bo;2e3"),
  });
  expect(format).toBe("beliefs");
  expect(beliefs).toEqual([
    ["near", "NAMED:A", "NAMED:B", 0.5],
    ["near", "TAG:web", "USER:bo", 2000],
  ]);
});

test("weights default to 1, and an option gives the name", async () => {
  const { beliefs } = await read(lines("from,to", "A,B"), { hypothesis: "links" });
  expect(beliefs).toEqual([["links", "NAMED:A", "NAMED:B", 1]]);
});

test.each(["-1", "NaN", "1e999", "1,234", ""])("the weight %j is refused", async (weight) => {
  await expect(read(lines("source;target;weight", `A;B;${weight}`))).rejects.toThrow(
    "line 2: the weight",
  );
});

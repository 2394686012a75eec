import { expect, test } from "vitest";
import { folderOf } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope({
  NODE_OPTIONS: "--max-old-space-size=100 --max-semi-space-size=2",
});

const rows = (count, row) => Array.from({ length: count }, (_, n) => `${row(n)}\n`).join("");

async function upload(text) {
  const body = new FormData();
  body.append("file", new Blob([text]), "large");
  const response = await folkscope.server.fetch(`/import/large`, { method: "POST", body });
  return (await response.json()).errors?.[0];
}

test("titles that would fill the heap are kept outside it", async () => {
  const folder = folderOf({
    tas: rows(1_000, (n) => `1\tweb\t${n}\t1\t2008-01-02 03:04:05`),
    bookmark: rows(1_000, (n) => `${n}\t${n}\tu\t${"x".repeat(110_000)}\t\t`),
  });
  expect((await folkscope.import("dump", folder)).stdout).toContain("1,000 new posts");
});

test.each([
  [
    "requests that wait to be sorted",
    `user,time,target\nu,2,a\n${rows(12_000, () => `u,1,/tag/a?${"x".repeat(8000)}`)}`,
  ],
  ["a JSON array", `[{"user":"u","item":"r","tag":"t"}${",{}".repeat(3_000_000)}]`],
])("a server refuses %s where the heap is too small, and goes on", async (_, text) => {
  expect(await upload(text)).toMatchObject({
    message: expect.stringMatching(/needs (at least|more than) [\d,]+ MB of heap/),
    extensions: { code: "LIMIT_EXCEEDED" },
  });
  expect((await folkscope.query('{ dataset(name: "large") { name } }')).dataset).toBeNull();
});

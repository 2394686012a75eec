import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const ROWS = ["user,item,tag", ...Array(30_000).fill("ü,é,€")];

test("characters that straddle two pieces of a file are whole", async () => {
  expect(new Set((await read(lines(...ROWS))).posts.map(String))).toEqual(new Set(["ü,é,€,"]));
});

test("bytes that are not valid are an error with their line, even where rows may be skipped", async () => {
  const bytes = Buffer.concat([
    Buffer.from(lines(...ROWS)),
    Buffer.from("u,r,caf\xe9\nu,r,t\n", "latin1"),
  ]);
  await expect(read(bytes, { skipMalformed: true })).rejects.toThrow(
    /line 30002: the bytes are not valid UTF-8.*--encoding/,
  );
  await expect(read(Buffer.from("user,item,tag\nu,r,€").subarray(0, -1))).rejects.toThrow("line 2");
});

test("an option names the encoding, and a byte order mark overrides it", async () => {
  const options = { encoding: "windows-1252" };
  expect((await read(Buffer.from("user,item,tag\nu,r,\x80\xe9", "latin1"), options)).tags).toEqual([
    "€é",
  ]);
  expect((await read("\uFEFFuser,item,tag\nu,r,€é", options)).tags).toEqual(["€é"]);
  await expect(read(Buffer.from("user,item,tag\nu,r,t", "utf16le"))).rejects.toThrow(
    "--encoding utf-16le",
  );
});

test.each([
  ["a line", `u,r,${"x".repeat(2_000_001)}`],
  ["a quoted cell of many lines", `u,r,"${'""x\n'.repeat(500_001)}`],
])("%s past the limit is refused", async (_, row) => {
  await expect(read(lines("user,item,tag", row))).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining("line 2"),
  });
});

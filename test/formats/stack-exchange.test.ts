import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const AT = 'CreationDate="2015-01-27T20:09:32.720"';
const ROWS = [
  '\uFEFF<?xml version="1.0" encoding="utf-8"?>',
  "<posts>",
  `  <row Id="1" PostTypeId="1" ${AT} OwnerUserId="4" Title="Salt &amp; beans?" Tags="&lt;storage&gt;&lt;c++&gt;"`,
  '    Body="&lt;p&gt;Is 1 &amp;lt; 2?&lt;/p&gt;&lt;p&gt;&lt;b&gt;Ye&lt;/b&gt;s&lt;/p&gt;&#xA;" />',
  `  <row Id="2" PostTypeId="1" ${AT} OwnerUserId="5" Tags="|milk|foam|" />`,
  `  <row Id="3" PostTypeId="2" ${AT} OwnerUserId="5" />`,
  `  <row Id="4" PostTypeId="1" ${AT} Tags="|milk|" />`,
  "</posts>",
];

test("reads questions with either form of tags, their titles and their plain text", async () => {
  const { format, posts, resources, dropped } = await read(lines(...ROWS));
  expect(format).toBe("stack-exchange");
  expect(posts).toEqual([
    ["4", "1", ["storage", "c++"], "2015-01-27T20:09:32.720Z"],
    ["5", "2", ["milk", "foam"], "2015-01-27T20:09:32.720Z"],
  ]);
  expect(resources[1]).toEqual({ title: "Salt & beans?", description: "Is 1 < 2? Yes" });
  expect(dropped).toEqual({ "not a question": 1, "no user": 1 });
});

test("a file or a row that breaks off is an error", async () => {
  await expect(read(lines(...ROWS.slice(0, -1)))).rejects.toThrow("cut off before </posts>");
  await expect(read(lines(...ROWS.toSpliced(3, 1)))).rejects.toThrow("line 3: the row breaks off");
});

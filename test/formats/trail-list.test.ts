import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

test("each line is one visitor's trail", async () => {
  const { format, clicks } = await read(lines("% comment", "# comment", "a  b\tb", "", "b %C3%85"));
  expect(format).toBe("trails");
  expect(clicks.map((click) => click.replaceAll("NAMED:", ""))).toEqual([
    "trail 1 none > a",
    "trail 1 a > b",
    "trail 1 b > b",
    "trail 2 none > b",
    "trail 2 b > %C3%85",
  ]);
});

test.each([
  ["prose", "This is a note. It is not data.\nIs this data? No.\n"],
  ["a table with no header", "1\t2\tweb\n2\t1\tjazz\n"],
  ["a table with times", "1 2 web 1445714994\n2 1 jazz club 1445714995\n"],
  ["a table with unknown headers", "no\tband\tsite\n1\tThe Owls\towls\n2\tOwls of The Sea\tsea\n"],
  ["a table with empty cells", "Who\tTopics\tNote\nann\tweb css\t\nbo\tcss web\tweb\n"],
  ["a user's tags on each line", "ann web css\nbo css web jazz\ncy jazz\n"],
  ["columns of numbers", "1 2 3\n2 1 3\n3 2 1\n"],
  ["an edge list with a header", "left right\na b\nb a\n"],
  ["titles", "the art of war\nwar and the art of peace\nart in the war\n"],
  ["a log in an unknown layout", "192.0.2.1 /a /b\n192.0.2.2 /b /a /c\n/a 192.0.2.1\n"],
  ["a weighted edge list", "a b 0.5\nb a 2.0\n"],
])("%s is not taken for trails unless the user says so", async (_, text) => {
  await expect(read(text)).rejects.toThrow("--format");
  expect((await read(text, { format: "trails" })).requests.length).toBeGreaterThan(0);
});

test("is guessed beside a belief matrix, but not among posts", async () => {
  const trails = { "walks.txt": "a b\nb a c\n" };
  expect((await read({ ...trails, "near.csv": "source,target\na,b\n" })).skipped).toEqual([]);
  expect((await read({ ...trails, "posts.csv": "user,item,tag\nu,r,t\n" })).skipped).toEqual([
    "walks.txt",
  ]);
});

test("between tabs, a state's name may have spaces", async () => {
  const { clicks } = await read(lines("New York\tRome", "Rome\tNew York\tOslo"));
  expect(clicks.at(-1)).toBe("trail 2 NAMED:New York > NAMED:Oslo");
});

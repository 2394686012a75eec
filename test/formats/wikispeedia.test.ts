import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const game = (path, end) => `0123456789abcdef\t1297054935\t60\t${path}\t${end}`;

test("reads articles, links and games, in which going back is no transition", async () => {
  const { format, records, clicks, beliefs } = await read({
    "articles.tsv": lines("# FORMAT:   article", "", "%C3%85land", "C%2B%2B"),
    "categories.tsv": lines("# FORMAT:   article   category", "%C3%85land\tsubject.Countries"),
    "links.tsv": lines("# FORMAT:   linkSource   linkTarget", "%C3%85land\tC%2B%2B"),
    "paths_finished.tsv": lines("# A comment", game("A;B;C;<;<;%C3%85land", "NULL")),
    "paths_unfinished.tsv": lines(game("A", "B\ttimeout")),
  });
  expect(format).toBe("wikispeedia");
  expect(records.filter(({ kind }) => kind === "state").map(({ name }) => name)).toEqual([
    "Åland",
    "C++",
  ]);
  expect(beliefs).toEqual([["links", "NAMED:Åland", "NAMED:C++", 1]]);
  expect(clicks.map((click) => click.replace(/^\w+ |NAMED:/g, ""))).toEqual([
    "none > A",
    "A > B",
    "B > C",
    "A > Åland",
    "none > A",
  ]);
  expect(records.filter(({ kind }) => kind === "page")).toMatchObject([
    { page: { name: "Åland" }, attributes: [["category", "subject.Countries"]] },
  ]);
});

test("a malformed game leaves none of its clicks behind", async () => {
  const { clicks } = await read(lines(game("A;B;%C3", "3"), game("X", "3")), {
    skipMalformed: true,
  });
  expect(clicks).toEqual(["0123456789abcdef none > NAMED:X"]);
});

import { LINK_GRAPH } from "../../trails/matrices.ts";
import type { PageKey } from "../../trails/page-key.ts";
import { setAside, type Format } from "../format.ts";
import { EVENT_OPTIONS } from "../read-options.ts";
import { cleanName } from "../reading/clean-text.ts";
import { linesOf } from "../reading/lines.ts";
import type { Reading } from "../reading/reading.ts";
import { fieldsOf, MalformedRow, quoted, splitAt, wrongFieldCount } from "../reading/rows.ts";
import { mostly, type Sample } from "../reading/sample.ts";
import type { Fate } from "../reading/tally.ts";
import { matrixName } from "./belief-matrix.ts";
import { namedPage } from "./named-page.ts";

type RowReader = (reading: Reading, line: string, matrix: string) => Fate;

const GAME = /^[\da-f]{16}\t\d{10}\t\d+\t[^\t]+\t/;

/** Each file says in a comment which columns it has. */
const READER_BY_COLUMNS: [RegExp, RowReader][] = [
  [/^#\s*FORMAT:\s+hashedIpAddress\s/i, readGame],
  [/^#\s*FORMAT:\s+linkSource\s+linkTarget\s*$/i, readLink],
  [/^#\s*FORMAT:\s+article\s*$/i, readArticle],
  [/^#\s*FORMAT:\s+article\s+category\s*$/i, readCategory],
];

/** The games, articles, links and categories of Wikispeedia (West and Leskovec 2012). */
export const wikispeedia: Format = {
  name: "wikispeedia",
  recognises: (sample) => readerOf(sample) !== undefined,
  takes: (sample) => (readerOf(sample) === readLink ? ["hypothesis"] : EVENT_OPTIONS),
  setsAside: () => setAside(["shortest-path-distance-matrix.txt"], "is not used by any hypothesis"),
  read(reading) {
    const readRow = readerOf(reading.sample) ?? readGame;
    const matrix = matrixName(reading, LINK_GRAPH);
    return reading.each(linesOf(reading.text(), isRow), (line) =>
      readRow(reading, line.trim(), matrix),
    );
  },
};

function readerOf({ lines }: Sample): RowReader | undefined {
  const declared = READER_BY_COLUMNS.find(([columns]) => lines.some((line) => columns.test(line)));
  return declared?.[1] ?? (mostly(lines.filter(isRow), GAME) ? readGame : undefined);
}

function isRow(line: string): boolean {
  return !line.startsWith("#");
}

/** Player, time, duration and path; then a rating, or the goal and how the game was given up. */
function readGame({ records, times, tally }: Reading, line: string): Fate {
  const fields = splitAt(line, "\t");
  if (fields.length < 5) throw wrongFieldCount(fields.length, 5);
  const [user, time] = [cleanName("user name", fields[0]), times.read(fields[1])];
  const fate = records.fateOf(user, time);
  if (fate !== "kept") return fate;
  const trail = String(tally.keptRows);
  const history: PageKey[] = [];
  for (const click of splitAt(fields[3], ";")) {
    if (click !== "<") {
      const target = namedPage(decoded(click));
      const referer = history.at(-1) ?? "none";
      records.add({ kind: "request", user, time, referer, target, trail });
      history.push(target);
    } else if (history.length > 1) history.pop();
  }
  return fate;
}

function readLink({ records }: Reading, line: string, matrix: string): Fate {
  const [source, target] = fieldsOf(line, "\t", 2).map((name) => namedPage(decoded(name)));
  return records.add({ kind: "belief", matrix, source, target, weight: 1 });
}

function readArticle({ records }: Reading, line: string): Fate {
  return records.add({ kind: "state", name: cleanName("page name", decoded(line)) });
}

function readCategory({ records }: Reading, line: string): Fate {
  const [article, category] = fieldsOf(line, "\t", 2);
  const attributes = [["category", cleanName("attribute", category)] as const];
  return records.add({ kind: "page", page: namedPage(decoded(article)), attributes });
}

function decoded(name: string): string {
  try {
    return name.includes("%") ? decodeURIComponent(name) : name;
  } catch {
    throw new MalformedRow(`the name ${quoted(name)} is not percent-encoded UTF-8.`);
  }
}

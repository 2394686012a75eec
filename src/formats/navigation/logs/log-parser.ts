import { parseCombinedLine } from "./combined-line.ts";
import { jsonLineParser } from "./json-line.ts";
import type { LineParser } from "./log-entry.ts";
import { W3cLines } from "./w3c-lines.ts";

/** Reads the lines of one log in any layout. It must see them in order, from the first. */
export function logParser(): LineParser {
  const w3c = new W3cLines();
  const parseWrappedJson = jsonLineParser(() => undefined);
  const parseJson = jsonLineParser((line) => parseCombinedLine(line) ?? parseWrappedJson(line));
  return (line) => {
    if (line.startsWith("{")) return parseJson(line);
    return w3c.parse(line) ?? parseCombinedLine(line) ?? parseJson(line);
  };
}

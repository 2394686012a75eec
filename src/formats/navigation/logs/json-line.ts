import { hasIpAddress, unescaped, type LineParser, type LogEntry } from "./log-entry.ts";
import {
  entryOfFields,
  meaningOf,
  startsKnownName,
  type Fields,
  type Meaning,
} from "./named-fields.ts";

/** Clients choose the names of headers, so only this many keys of an object are remembered. */
const MAX_KEYS = 1_000;
const MAX_DEPTH = 4;

/** A log format that was written by hand may have a comma too many at its end. */
const LAST_COMMA = /, ?\},?$|\},$/;
const OBJECT_START = /\{\s*"/;
/** Caddy's console format has the time in front of the object, and none in it. */
const TIME_IN_PREFIX = /\d{4}[-/]\d\d[-/]\d\d[T ][\d:.]{8,18}(?:Z|[+-]\d\d:?\d\d)?|\b\d\.\d+e\+09/;

/** Objects under these names only group a request's fields, and add nothing to the fields' names. */
const GROUP = /^@?(?:fields|nginx|access|json|jsonPayload)$/;
/** How the loggers of Node.js shorten names. */
const LONG_NAMES = new Map([
  ["req", "request"],
  ["res", "response"],
]);

/** Caddy's errors and its proxy's notes repeat a request that also has a line of its own. */
const OTHER_LOGGER = /^http\.(?!log\.access)/;

/** A key of a log's JSON. It remembers its meaning and its nested keys, which every line repeats. */
class Key {
  readonly meaning: Meaning | undefined;
  readonly mayHoldFields: boolean;
  private readonly path: string;
  private readonly children = new Map<string, Key>();

  constructor(path: string) {
    this.path = path;
    this.meaning = meaningOf(path);
    this.mayHoldFields = startsKnownName(path);
  }

  child(name: string): Key {
    let child = this.children.get(name);
    if (child) return child;
    child = new Key(this.path + (GROUP.test(name) ? "" : (LONG_NAMES.get(name) ?? name)));
    if (this.children.size < MAX_KEYS) this.children.set(name, child);
    return child;
  }
}

/**
 * Reads lines that end in a JSON object. Docker and journald wrap a server's line in an object of
 * their own, and `parseWrapped` reads that line.
 */
export function jsonLineParser(parseWrapped: LineParser): LineParser {
  const root = new Key("");
  return (line): LogEntry | undefined => {
    const start = line.startsWith('{"') ? 0 : line.search(OBJECT_START);
    const fields = start < 0 ? undefined : fieldsOfJson(line.slice(start), root);
    if (!fields) return undefined;
    fields.time ??= TIME_IN_PREFIX.exec(line.slice(0, start))?.[0];
    const entry = isFromServer(fields) ? entryOfFields(fields) : undefined;
    return entry ?? (fields.wrapped ? parseWrapped(fields.wrapped.trimEnd()) : undefined);
  };
}

/** A table of requests or posts may also have a path and a time, but not what only a server knows. */
function isFromServer(fields: Fields): boolean {
  const { address, forwardedFor, agent, host, requestLine, method, status, session } = fields;
  if (fields.logger && OTHER_LOGGER.test(fields.logger)) return false;
  if (requestLine?.includes(" HTTP/")) return true;
  const knowsClient = (address ?? forwardedFor ?? agent) !== undefined || hasIpAddress(host ?? "");
  return knowsClient && (method ?? status) !== undefined && session === undefined;
}

function fieldsOfJson(text: string, root: Key): Fields | undefined {
  // Without `escape=json`, nginx writes bytes as \x22, which is no JSON.
  const json = text.includes("\\x") ? text.replace(/\\\\|\\x/g, keepByteEscape) : text;
  const hasLastComma = LAST_COMMA.test(json.slice(-4));
  let object: object;
  try {
    object = JSON.parse(hasLastComma ? json.replace(LAST_COMMA, "}") : json) as object;
  } catch {
    return undefined;
  }
  const found: Found = { fields: {}, ranks: [], hasByteEscapes: json !== text };
  collect(found, object, root, 1);
  return found.fields;
}

/** The fields of one line so far, and by each field's index the rank of the key that gave it. */
interface Found {
  readonly fields: Fields;
  readonly ranks: (number | undefined)[];
  readonly hasByteEscapes: boolean;
}

function collect(found: Found, parent: object, parentKey: Key, depth: number): void {
  const { fields, ranks } = found;
  for (const name in parent) {
    const key = parentKey.child(name);
    if (!key.mayHoldFields) continue;
    const member: unknown = parent[name as keyof object];
    // Caddy gives each header as a list.
    const value: unknown = Array.isArray(member) ? member[0] : member;
    const { meaning } = key;
    if (typeof value === "object" && value !== null) {
      // Caddy lists all headers that were sent, so it would have a referer if there were one.
      if (name === "headers") fields.referer ??= "";
      if (depth < MAX_DEPTH) collect(found, value, key, depth + 1);
    } else if (meaning && meaning.rank < (ranks[meaning.index] ?? Infinity)) {
      const cell = typeof value === "string" ? value : typeof value === "number" ? `${value}` : "";
      if (cell === "") fields[meaning.field] ??= "";
      else {
        fields[meaning.field] = found.hasByteEscapes ? unescaped(cell) : cell;
        ranks[meaning.index] = meaning.rank;
      }
    }
  }
}

function keepByteEscape(escape: string): string {
  return escape === "\\x" ? "\\\\x" : escape;
}

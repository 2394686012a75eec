import {
  hasIpAddress,
  loggedInUser,
  unescaped,
  withoutProtocol,
  type LogEntry,
} from "./log-entry.ts";

const QUOTED = String.raw`[^"\\]*(?:\\.[^"\\]*)*`;
const TIME = String.raw` \[((?:\d\d/\w{3}/\d{4}[: ]|\d{4}-\d\d-\d\d[T ])[^\]]{8,26})\] {1,4}`;
/** The virtual host may stand between the time and the request. */
const REQUEST = String.raw`(?:([\w.:-]{1,260}) )?"([A-Z-]{1,20}) (${QUOTED})" "?(\d{3})"? ([\d-]+)`;
/** Sites add timings after the size, such as `0.004` or `urt="0.1"`. */
const TIMINGS = String.raw`(?: [^ "]+(?:"[\d., -]*")?){0,8}`;
/** A further value in quotes is no referer if a referer and an agent follow it. */
const EXTRA = String.raw`(?: "[\w.:]{1,260}"(?= "(?:-|https?://[^"]*)" "[^\d"-]))?`;
const CLIENT = String.raw`(?: "(${QUOTED})"(?: "(${QUOTED})"(?: "([\da-fA-F.:, ]+)")?|\s*$)|\s*$)`;

/** `[time] "method target protocol" status size`, then perhaps `"referer" "agent" "proxies"`. */
const FROM_TIME_ON = new RegExp(TIME + REQUEST + TIMINGS + EXTRA + CLIENT);

/** `address - user`, as most lines start. */
const PLAIN_FRONT = /^([\d.]+) - ([\w-]{1,256})$/;
const HOST = /^[\w-]+(?:\.[\w-]+)+(?::\d+)?$/;
const MAX_USER_LENGTH = 256;

type Client = Pick<LogEntry, "host" | "address" | "user">;

/** A line in the common or combined format, behind whatever a log collector put in front of it. */
export function parseCombinedLine(line: string): LogEntry | undefined {
  const match = FROM_TIME_ON.exec(line);
  const client = match && clientOf(line.slice(0, match.index));
  if (!client) return undefined;
  const [, time, host, method, request, status, size, referer, agent, forwardedFor] = match;
  return {
    address: client.address,
    forwardedFor: forwardedFor ?? "",
    agent: agent ?? "",
    user: client.user,
    time,
    method,
    host: host ?? client.host,
    target: unescaped(withoutProtocol(request)),
    status: +status,
    size,
    referer: referer && unescaped(referer),
  };
}

/** Reads `[prefix] [host] address identity user`, where the prefix and the user may hold spaces. */
function clientOf(front: string): Client | undefined {
  const plain = PLAIN_FRONT.exec(front);
  if (plain) return { host: "", address: plain[1], user: plain[2] === "-" ? "" : plain[2] };

  const words = front.trim().split(/[ \t]/);
  const last = addressPosition(words);
  if (last < 0) return undefined;
  // A proxy lists several addresses, with commas between them.
  let first = last;
  while (first > 0 && words[first - 1].endsWith(",")) first--;
  const names = words.slice(Math.min(last + 2, words.length - 1));
  const user = names[0] === "-" ? "" : names.join(" ");
  if (user.length > MAX_USER_LENGTH) return undefined;
  return {
    host: first > 0 && HOST.test(words[first - 1]) ? words[first - 1] : "",
    address: words.slice(first, last + 1).join(" "),
    user: loggedInUser(unescaped(user)),
  };
}

/**
 * Where the client's address stands, or -1. The search starts at the end, since a prefix may hold
 * the server's.
 */
function addressPosition(words: readonly string[]): number {
  const count = words.length;
  const lastThat = (fits: (word: string, at: number) => boolean): number =>
    words.findLastIndex((word, at) => at < count - 2 && fits(word, at));
  const candidates = [
    () => lastThat((word, at) => words[at + 1] === "-" && hasIpAddress(word)),
    // The client may be given by its host name.
    () => lastThat((_, at) => words[at + 1] === "-"),
    // Hardly any server fills in the identity, and some leave its place out.
    () => (count === 3 ? 0 : -1),
    () => lastThat((word, at) => at === count - 3 && hasIpAddress(word)),
    () => (count >= 2 && hasIpAddress(words[count - 2]) ? count - 2 : -1),
  ];
  for (const find of candidates) {
    const position = find();
    if (position >= 0) return position;
  }
  return -1;
}

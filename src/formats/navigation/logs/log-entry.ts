/**
 * One line of a server's log, whatever its layout. The address, the agent and the query strings are
 * private: they may be used while reading, but must reach neither a record's stored fields nor a report.
 * A text that the log does not give is empty.
 */
export interface LogEntry {
  /** The client's address, which may be a proxy's, or a list of proxies. */
  readonly address: string;
  /** The X-Forwarded-For header, which starts with the client behind a proxy. */
  readonly forwardedFor: string;
  readonly agent: string;
  /** Who is logged in. */
  readonly user: string;
  readonly time: string;
  readonly method: string;
  /** The virtual host that was asked. */
  readonly host: string;
  /** A path or URL, with its query string. */
  readonly target: string;
  readonly status: number | undefined;
  readonly size: string;
  /** Absent where the log does not record referers. */
  readonly referer: string | undefined;
}

/** Gives nothing for a line that is no request. */
export type LineParser = (line: string) => LogEntry | undefined;

const IP_ADDRESS =
  /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)|(?<![\w:])(?:(?:[\da-f]{1,4}:){7}[\da-f]{1,4}|(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,6})?::(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,6})?)(?![\w])/i;

export function hasIpAddress(text: string): boolean {
  return (text.includes(".") || text.includes(":")) && IP_ADDRESS.test(text);
}

/** Some servers put the client's address where the user would stand. That is nobody's name. */
export function loggedInUser(field: string): string {
  return field === "-" || field === '""' || hasIpAddress(field) ? "" : field;
}

const REQUEST_LINE = /^([A-Z-]{1,20}) (?=[/*]|https?:\/\/|.* HTTP\/)/;

/** The parts of `GET /path HTTP/1.1`, or nothing for other text. */
export function splitRequestLine(text: string): { method: string; target: string } | undefined {
  const method = REQUEST_LINE.exec(text)?.[1];
  return method ? { method, target: withoutProtocol(text.slice(method.length + 1)) } : undefined;
}

export function withoutProtocol(request: string): string {
  const end = request.lastIndexOf(" HTTP/");
  return end < 0 ? request : request.slice(0, end);
}

/**
 * Servers write quotes, backslashes and bytes beyond ASCII as `\"`, `\\` and `\xC3`. Bytes that are
 * not UTF-8 become percent signs, as a browser would have sent them.
 */
export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/(?:\\x[\da-f]{2})+|\\(["\\])/gi, (bytes: string, character?: string) => {
    const encoded = bytes.replace(/\\x/gi, "%");
    try {
      return character ?? decodeURIComponent(encoded);
    } catch {
      return encoded;
    }
  });
}

import { BlockList, isIP } from "node:net";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Tokens } from "./tokens.ts";

export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  readonly tokens: Tokens;
  /** Names, besides localhost and IP addresses, under which clients reach the server. */
  readonly allowedHosts: readonly string[];
  /** Other sites whose pages may call the server, such as `https://tags.example.org`. */
  readonly allowedOrigins: readonly string[];
  /** For each token, or each address without one. A private server has no limit unless given one. */
  readonly requestsPerMinute: number | undefined;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

/** Refuses to open a server to other machines while it would let anyone do anything. */
export function checkServerOptions({
  host,
  tokens,
  allowedHosts,
  allowedOrigins,
}: ServerOptions): void {
  const isLoopback =
    host === "localhost" ||
    (isIP(host) > 0 && LOOPBACK.check(host, isIP(host) === 6 ? "ipv6" : "ipv4"));
  if (!tokens.areSet && (!isLoopback || allowedHosts.length > 0)) {
    throw new FolkscopeError(
      "BAD_USER_INPUT",
      `Serving on ${isLoopback ? allowedHosts[0] : host} lets other machines in, so it needs tokens. Set ` +
        "FOLKSCOPE_READ_TOKENS, FOLKSCOPE_RESEARCH_TOKENS or FOLKSCOPE_WRITE_TOKENS.",
    );
  }
  for (const name of allowedHosts) {
    if (/^[\w.-]+$/.test(name) || isIP(name) > 0) continue;
    throw new FolkscopeError(
      "BAD_USER_INPUT",
      `"${name}" is not a host name such as tags.example.org. Leave out any scheme, port and path.`,
    );
  }
  for (const origin of allowedOrigins) {
    if (URL.canParse(origin) && new URL(origin).origin === origin) continue;
    throw new FolkscopeError(
      "BAD_USER_INPUT",
      `"${origin}" is not an origin such as https://tags.example.org.`,
    );
  }
}

import { isIP } from "node:net";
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
  /** Addresses or subnets, besides this machine's, whose X-Forwarded-For names the client. */
  readonly trustedProxies: readonly string[];
  /** For each token but the owner's, and for each address without one. */
  readonly requestsPerMinute: number;
  /** For each query of a client that has no token for research. */
  readonly timeLimitSeconds: number;
}

/** Refuses values that no request could ever match. */
export function checkServerOptions({
  allowedHosts,
  allowedOrigins,
  trustedProxies,
}: ServerOptions): void {
  for (const proxy of trustedProxies) {
    const [, address = "", bits = "1"] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(proxy) ?? [];
    if (isIP(address) > 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128)) continue;
    throw new FolkscopeError(
      "BAD_USER_INPUT",
      `"${proxy}" is not an address such as 10.0.0.2, or a subnet such as 172.16.0.0/12.`,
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

import { hash } from "node:crypto";
import type { FastifyRequest } from "fastify";
import { FolkscopeError } from "../../basics/errors.ts";
import { memoized } from "../../basics/memoized.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import { ALL_SCOPES } from "../context.ts";

const MIN_TOKEN_LENGTH = 16;
const ONLY_READING: ReadonlySet<Scope> = new Set(["READ"]);

/** Whoever sends one valid token. */
export interface TokenHolder {
  /** Tells holders apart without being their token. */
  readonly name: string;
  readonly scopes: ReadonlySet<Scope>;
  readonly isOwner: boolean;
}

/** Who may do what. */
export class Tokens {
  /** The owner's token, if the environment names no tokens. No other token may be printed. */
  readonly generated: string | undefined;
  /** By digest, so that the time of a lookup says nothing about a token. */
  private readonly holders = new Map<string, TokenHolder>();
  private readonly allowsAnonymous: boolean;
  /** Memoized for each request, since the rate limit, the scopes and the fair share all need it. */
  private readonly holderSending = memoized(({ authorization = "" }: FastifyRequest["headers"]) => {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    return token ? this.holders.get(digest(token)) : undefined;
  });

  /** Reads FOLKSCOPE_READ_TOKENS and its like, and FOLKSCOPE_OWNER_TOKEN. */
  constructor(environment: NodeJS.ProcessEnv, allowsAnonymous: boolean, generate: () => string) {
    this.allowsAnonymous = allowsAnonymous;
    for (const scope of ALL_SCOPES) {
      const variable = `FOLKSCOPE_${scope}_TOKENS`;
      for (const token of environment[variable]?.match(/[^\s,]+/g) ?? [])
        this.add(token, `Each token in ${variable}`, [scope], false);
    }
    const given = environment.FOLKSCOPE_OWNER_TOKEN?.trim();
    this.generated = given || this.holders.size > 0 ? undefined : generate();
    const owners = given || this.generated;
    if (owners !== undefined) this.add(owners, "The owner's token", ALL_SCOPES, true);
  }

  scopesOf(request: FastifyRequest): ReadonlySet<Scope> {
    const { authorization } = request.headers;
    if (!authorization && this.allowsAnonymous) return ONLY_READING;
    const holder = this.holderOf(request);
    if (holder) return holder.scopes;
    const cause = authorization ? "This token is not valid." : "This server needs a token.";
    const where = this.generated ? " `folkscope serve` printed the owner's when it started." : "";
    throw new FolkscopeError(
      "UNAUTHENTICATED",
      `${cause} Send one as "Authorization: Bearer TOKEN".${where}`,
    );
  }

  /** A client is a token, or an address that sends none. */
  clientOf(request: FastifyRequest): string {
    return this.holderOf(request)?.name ?? request.ip;
  }

  /** Returns `undefined` for a request with no valid token. */
  holderOf({ headers }: FastifyRequest): TokenHolder | undefined {
    return this.holderSending(headers);
  }

  private add(token: string, subject: string, scopes: Iterable<Scope>, isOwner: boolean): void {
    if (token.length < MIN_TOKEN_LENGTH || !/^[!-~]+$/.test(token)) {
      throw new FolkscopeError(
        "BAD_USER_INPUT",
        `${subject} needs at least ${MIN_TOKEN_LENGTH} characters of ASCII, with no spaces. ` +
          "`openssl rand -hex 24` makes one.",
      );
    }
    const name = digest(token);
    const earlier = this.holders.get(name)?.scopes ?? ONLY_READING;
    this.holders.set(name, { name, scopes: new Set([...earlier, ...scopes]), isOwner });
  }
}

function digest(token: string): string {
  return hash("sha256", token, "base64");
}

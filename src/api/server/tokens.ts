import { createHash } from "node:crypto";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import { ALL_SCOPES } from "../context.ts";

const MIN_TOKEN_LENGTH = 16;
const ONLY_READING: ReadonlySet<Scope> = new Set(["READ"]);

/** Who may do what. With no tokens and no anonymous reading, the server is its owner's alone. */
export class Tokens {
  /** By digest, so that the time of a lookup says nothing about a token. */
  private readonly scopes = new Map<string, Set<Scope>>();
  private readonly allowsAnonymous: boolean;

  /** Reads FOLKSCOPE_READ_TOKENS, FOLKSCOPE_RESEARCH_TOKENS and FOLKSCOPE_WRITE_TOKENS. */
  constructor(environment: NodeJS.ProcessEnv, allowsAnonymous: boolean) {
    this.allowsAnonymous = allowsAnonymous;
    for (const scope of ALL_SCOPES) {
      const variable = `FOLKSCOPE_${scope}_TOKENS`;
      for (const token of environment[variable]?.match(/[^\s,]+/g) ?? []) {
        if (token.length < MIN_TOKEN_LENGTH) {
          const message = `Each token in ${variable} needs at least ${MIN_TOKEN_LENGTH} characters.`;
          throw new FolkscopeError(
            "BAD_USER_INPUT",
            `${message} \`openssl rand -hex 24\` makes one.`,
          );
        }
        this.scopes.set(
          digest(token),
          new Set([...(this.scopes.get(digest(token)) ?? ONLY_READING), scope]),
        );
      }
    }
  }

  get areSet(): boolean {
    return this.scopes.size > 0;
  }

  get isPrivate(): boolean {
    return !this.areSet && !this.allowsAnonymous;
  }

  /** What a request with this Authorization header may do. */
  scopesOf(authorization: string | undefined): ReadonlySet<Scope> {
    if (this.isPrivate) return ALL_SCOPES;
    if (!authorization && this.allowsAnonymous) return ONLY_READING;
    const scopes = this.scopes.get(this.holderOf(authorization) ?? "");
    if (scopes) return scopes;
    const cause = authorization ? "This token is not valid." : "This server needs a token.";
    throw new FolkscopeError(
      "UNAUTHENTICATED",
      `${cause} Send one as "Authorization: Bearer TOKEN".`,
    );
  }

  /** The same text for every request with one valid token, and nothing for any other request. */
  holderOf(authorization: string | undefined): string | undefined {
    const token = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    const holder = token && digest(token);
    return holder && this.scopes.has(holder) ? holder : undefined;
  }
}

function digest(token: string): string {
  return createHash("sha256").update(token).digest("base64");
}

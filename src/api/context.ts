import type { Services } from "../compute/services.ts";
import type { Caller } from "../compute/workers.ts";
import type { Scope } from "../generated/graphql/index.ts";

/** What the resolvers of one operation share. Its loaders are `derived` from it. */
export interface Context extends Services, Caller {
  readonly scopes: ReadonlySet<Scope>;
}

export const ALL_SCOPES: ReadonlySet<Scope> = new Set(["READ", "RESEARCH", "WRITE"]);

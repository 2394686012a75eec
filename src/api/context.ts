import type { Services } from "../compute/services.ts";
import type { Caller } from "../compute/workers.ts";
import type { Scope } from "../generated/graphql/index.ts";

/** A client of the server, to whom the limits apply. */
export interface Client {
  /** The same for all requests with one token, or from one address with none. */
  readonly name: string;
  /** How long each of its queries may run. */
  readonly timeLimitSeconds?: number;
  /** Calls back when the answer has left the server's memory. By default, that is when it is ready. */
  readonly afterSending?: (callback: () => void) => void;
}

/** What the resolvers of one operation share. */
export interface Context extends Services, Caller {
  readonly scopes: ReadonlySet<Scope>;
  /** Absent on the command line, where no limit applies. */
  readonly client?: Client;
  /** What `perOperation` has made, such as loaders. */
  kept?: Map<unknown, unknown>;
}

export const ALL_SCOPES: ReadonlySet<Scope> = new Set(["READ", "RESEARCH", "WRITE"]);

// Users and anonymous visitors share one range of ids: first the users, then the others.
import { shared } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { Requests } from "./navigation.ts";
import { NONE } from "./pages.ts";

/** The visitor of each chosen request, or `NONE` where nothing tells them from others. */
export function visitorsOfRequests(
  { users }: Folksonomy,
  { user, visitor }: Requests,
  chosen: Int32Array,
): Int32Array {
  const visitors = shared(Int32Array, chosen.length);
  for (let index = 0; index < chosen.length; index++) {
    const request = chosen[index];
    visitors[index] = visitor[request] === NONE ? user[request] : users.size + visitor[request];
  }
  return visitors;
}

export function isUser({ users }: Folksonomy, visitor: number): boolean {
  return visitor !== NONE && visitor < users.size;
}

/** The number under which an anonymous visitor is stored. */
export function anonymousNumber({ users }: Folksonomy, visitor: number): number | undefined {
  return visitor >= users.size ? visitor - users.size : undefined;
}

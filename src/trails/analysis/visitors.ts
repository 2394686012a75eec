import { FolkscopeError } from "../../basics/errors.ts";
import type { Names } from "../../folksonomy/names.ts";
import type { Selection } from "../compare-hypotheses.ts";
import { NONE } from "../pages.ts";

/** The visitors of a selection, numbered 0, 1, 2 … by name, so that a seed always draws the same. */
export interface Visitors {
  /** By visitor: the user. Anonymous visitors cannot be told apart, and count as one, `NONE`. */
  readonly users: readonly number[];
  /** By transition: its visitor, or `users.length` if it is not selected. */
  readonly ofTransition: Int32Array;
}

/** `work` names what needs them, such as "Resampling". */
export function visitorsOf({ trails, has }: Selection, names: Names, work: string): Visitors {
  const { visitor } = trails.transitions;
  const users = [...new Set(visitor.filter((_, transition) => has(transition)))].sort((a, b) =>
    a === NONE || b === NONE ? a - b : names.compare(a, b),
  );
  if (users.length < 2) {
    const cause = users[0] === NONE ? "name no visitor" : "all have the same visitor";
    const message = `${work} needs at least two visitors, but these transitions ${cause}.`;
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  const numbers = new Map(users.map((user, number) => [user, number]));
  const ofTransition = visitor.map((user, transition) =>
    has(transition) ? numbers.get(user)! : users.length,
  );
  return { users, ofTransition };
}

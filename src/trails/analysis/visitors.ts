import { FolkscopeError } from "../../basics/errors.ts";
import type { Names } from "../../folksonomy/names.ts";
import type { Selection } from "../compare-hypotheses.ts";
import { NONE } from "../pages.ts";

/** The visitors of a selection, numbered 0, 1, 2 … so that a seed always draws the same. */
export interface Visitors {
  /** Users come by name, and anonymous visitors after them. Those with no number count as one. */
  readonly ids: readonly number[];
  /** For each transition: its visitor's position in `ids`, or `ids.length` if it is not selected. */
  readonly ofTransition: Int32Array;
}

/** `work` names what needs them, such as "Resampling". */
export function visitorsOf({ trails, has }: Selection, users: Names, work: string): Visitors {
  const { visitor } = trails.transitions;
  const areUsers = (a: number, b: number): boolean =>
    Math.min(a, b) !== NONE && Math.max(a, b) < users.size;
  const ids = [...new Set(visitor.filter((_, transition) => has(transition)))].sort((a, b) =>
    areUsers(a, b) ? users.compare(a, b) : a - b,
  );
  if (ids.length < 2) {
    const cause = ids[0] === NONE ? "name no visitor" : "all have the same visitor";
    const message = `${work} needs at least two visitors, but these transitions ${cause}.`;
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  const positions = new Map(ids.map((id, position) => [id, position]));
  const ofTransition = visitor.map((id, transition) =>
    has(transition) ? positions.get(id)! : ids.length,
  );
  return { ids, ofTransition };
}

import { groupPositions, type Rows } from "../../basics/rows.ts";
import { isAboutResource, isAboutTag, NONE, USER, type Pages } from "../pages.ts";

/** States that have something in common. A state can be in no group, and then in none with itself. */
export interface StateGroups {
  /** By state: its group, counted from 1, or `NO_GROUP`. */
  readonly groupOf: Int32Array;
  readonly members: Rows;
}

export const NO_GROUP = 0;

export interface Sharing {
  readonly owner?: boolean;
  readonly category?: boolean;
}

const CATEGORIES = 3;

/** Groups states by owner, by category, by both, or all into one group. */
export function groupStates(pages: Pages, sharing: Sharing): StateGroups {
  let groupCount = 1;
  const groupOf = pages.owner.map((owner, state) => {
    const byOwner = sharing.owner ? owner : 0;
    const byCategory = sharing.category ? categoryOf(pages.type[state]) : 0;
    if (byOwner === NONE || byCategory === NONE) return NO_GROUP;
    const group = 1 + byOwner * CATEGORIES + byCategory;
    groupCount = Math.max(groupCount, group + 1);
    return group;
  });
  return { groupOf, members: groupPositions(groupOf, groupCount) };
}

/** User, tag or resource. A named page has no category. */
export function categoryOf(type: number): number {
  return type === USER ? 0 : isAboutTag(type) ? 1 : isAboutResource(type) ? 2 : NONE;
}

import type { SizeFragment } from "../../generated/web/operations.ts";

/** Requests and pages are undefined unless the token is for research. */
export interface Size {
  readonly Posts: number;
  readonly Users: number;
  readonly Resources: number;
  readonly Tags: number;
  readonly "Tag assignments": number;
  readonly Requests: number | undefined;
  readonly Pages: number | undefined;
}

export function sizeOf({ statistics, countRequests, pages }: SizeFragment): Size {
  return {
    Posts: statistics.posts,
    Users: statistics.users,
    Resources: statistics.resources,
    Tags: statistics.tags,
    "Tag assignments": statistics.assignments,
    Requests: countRequests && (countRequests.groups.at(0)?.count ?? 0),
    Pages: pages?.totalCount,
  };
}

import type { PostFilter } from "../../generated/graphql/index.ts";
import { allOf, inRange, rowByRow } from "./conditions.ts";
import { idOfTag, postCondition } from "./filters.ts";
import type { Candidates } from "./keyset.ts";
import { idsInPeriod, type PostSurvey } from "./post-survey.ts";
import type { Statement } from "./statement.ts";

/** Whose posts a list has. The statement calls that entity's id `parent`. */
export type PostOwner = "dataset" | "user" | "resource" | "tag";

const OWNED: Record<PostOwner, string | undefined> = {
  dataset: undefined,
  user: "posts.user_id = parent",
  resource: "posts.resource_id = parent",
  tag: undefined,
};

/**
 * A list's posts. Where all must have one tag, they are found through that tag's index, and bounds
 * on ids are put on the index's own column, since the planner carries only equalities across joins.
 */
export function postCandidates(
  statement: Statement,
  owner: PostOwner,
  filter: PostFilter | null | undefined,
  survey: PostSurvey | undefined,
): Candidates {
  const [name, rest] = owner === "dataset" ? splitOffTag(filter) : [undefined, filter];
  const tag = owner === "tag" ? "parent" : name !== undefined && idOfTag(statement, name);
  const idColumn = tag ? "tagged.post_id" : "posts.id";
  const condition = postCondition(statement, rest);
  const period = filter?.postedAt;
  return {
    from: statement.from("posts") + (tag ? `, ${statement.from("assignments", "tagged")}` : ""),
    where: allOf([
      OWNED[owner],
      tag &&
        `${statement.inDataset("assignments", "tagged")} AND tagged.tag_id = ${tag} AND tagged.post_id = posts.id`,
      survey && period && inRange(idColumn)(statement, idsInPeriod(survey, period)),
      owner === "dataset" ? condition : rowByRow(statement, "posts", condition),
    ]),
    idColumn,
  };
}

/** A tag that the filter demands, and what else it demands. */
function splitOffTag(
  filter: PostFilter | null | undefined,
): [name: string | undefined, rest: PostFilter | null | undefined] {
  const { all, any } = filter?.tags ?? {};
  if (all?.length) return [all[0], { ...filter, tags: { ...filter?.tags, all: all.slice(1) } }];
  if (any?.length === 1) return [any[0], { ...filter, tags: { ...filter?.tags, any: null } }];
  return [undefined, filter];
}

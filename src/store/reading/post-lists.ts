import { normalizeTag } from "../../folksonomy/normalize-tag.ts";
import { isStorable } from "../../formats/storable.ts";
import type { PostFilter } from "../../generated/graphql/index.ts";
import { allOf, inRange, rowByRow } from "./conditions.ts";
import { postCondition } from "./filters.ts";
import type { Candidates } from "./keyset.ts";
import { idsInPeriod, type PostSurvey } from "./post-survey.ts";
import type { Statement } from "./statement.ts";

/** Whose posts a list has. The statement calls that entity's id `parent`. */
export type PostOwner = "dataset" | "user" | "resource" | "tag";

const MAX_PROBED_TAGS = 4;

const OWNED: Record<PostOwner, string | undefined> = {
  dataset: undefined,
  user: "posts.user_id = parent",
  resource: "posts.resource_id = parent",
  tag: undefined,
};

/**
 * A list's posts. Where all must have some tags, they are found through the rarest one's index. Bounds
 * on ids are put on the index's own column, since the planner carries only equalities across joins.
 */
export function postCandidates(
  statement: Statement,
  owner: PostOwner,
  filter: PostFilter | null | undefined,
  survey: PostSurvey | undefined,
): Candidates {
  const [names, rest] = owner === "dataset" ? splitOffTags(filter) : [[], filter];
  const [tag, ...others] = owner === "tag" ? ["parent"] : idsFromRarest(statement, names);
  const idColumn = tag ? "tagged.post_id" : "posts.id";
  const condition = postCondition(statement, rest);
  const period = filter?.postedAt;
  return {
    from: statement.from("posts") + (tag ? `, ${statement.from("assignments", "tagged")}` : ""),
    where: allOf([
      OWNED[owner],
      tag &&
        `${statement.inDataset("assignments", "tagged")} AND tagged.tag_id = ${tag} AND tagged.post_id = posts.id`,
      ...others.map((other) => alsoHasTag(statement, other)),
      survey && period && inRange(idColumn)(statement, idsInPeriod(survey, period)),
      owner === "dataset" ? condition : rowByRow(statement, "posts", condition),
    ]),
    idColumn,
  };
}

/** The first few tags that the filter demands, and what else it demands. */
function splitOffTags(
  filter: PostFilter | null | undefined,
): [names: readonly string[], rest: PostFilter | null | undefined] {
  const { all, any } = filter?.tags ?? {};
  if (all?.length) {
    const others = all.slice(MAX_PROBED_TAGS);
    return [all.slice(0, MAX_PROBED_TAGS), { ...filter, tags: { ...filter?.tags, all: others } }];
  }
  if (any?.length === 1) return [any, { ...filter, tags: { ...filter?.tags, any: null } }];
  return [[], filter];
}

/** A subquery for each tag's id. If a name is unknown, the first is null, so no post is even looked at. */
function idsFromRarest(statement: Statement, given: readonly string[]): string[] {
  const names = [...new Set(given.map((name) => (isStorable(name) ? normalizeTag(name) : "")))];
  const sought = names.map((name) => statement.bind(name, "text"));
  const ids = `SELECT id FROM ${statement.rowsOf("tags")} AND name IN (${sought.join()})`;
  if (names.length === 1) return [`(${ids})`];
  return names.map(
    (_, rank) => `(${ids} ORDER BY post_count DESC, id OFFSET ${names.length - 1 - rank} LIMIT 1)`,
  );
}

/** OFFSET 0 keeps it a look-up for each post. As a join it would read all posts of a popular tag. */
function alsoHasTag(statement: Statement, tag: string): string {
  return `EXISTS (SELECT FROM ${statement.rowsOf("assignments")}
    AND assignments.tag_id = ${tag} AND assignments.post_id = tagged.post_id OFFSET 0)`;
}

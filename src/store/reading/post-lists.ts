import { normalizeTag } from "../../folksonomy/normalize-tag.ts";
import type { PostFilter } from "../../generated/graphql/index.ts";
import { allOf, exists, inRange, rowByRow } from "./conditions.ts";
import { idOfTag, postCondition, tagCondition } from "./filters.ts";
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
 * A list's posts. Where all must have some tags, they are found through the rarest's index, and bounds
 * on ids are put on the index's own column, since the planner carries only equalities across joins.
 */
export function postCandidates(
  statement: Statement,
  owner: PostOwner,
  filter: PostFilter | null | undefined,
  survey: PostSurvey | undefined,
): Candidates {
  const [names, rest] = owner === "dataset" ? splitOffTags(filter) : [[], filter];
  const [tag, ...otherTags] = owner === "tag" ? ["parent"] : rarestFirst(statement, names);
  const idColumn = tag ? "tagged.post_id" : "posts.id";
  const condition = postCondition(statement, rest);
  const period = filter?.postedAt;
  return {
    from: tag ? "posts, assignments tagged" : "posts",
    where: allOf([
      OWNED[owner],
      tag &&
        `${statement.inDataset("tagged")} AND tagged.tag_id = ${tag} AND tagged.post_id = posts.id`,
      // `IS TRUE` keeps these from becoming joins, which would read a common tag's whole index.
      ...otherTags.map((other) => {
        const same = ["other.post_id = tagged.post_id", `other.tag_id = ${other}`];
        return `${exists("assignments other", statement.inDataset("other"), ...same)} IS TRUE`;
      }),
      survey && period && inRange(idColumn)(statement, idsInPeriod(survey, period)),
      owner === "dataset" ? condition : rowByRow(statement, "posts", condition),
    ]),
    idColumn,
  };
}

const MAX_TAGS_BY_RARITY = 3;

/** Some tags that the filter demands, and what else it demands. */
function splitOffTags(
  filter: PostFilter | null | undefined,
): [names: readonly string[], rest: PostFilter | null | undefined] {
  const { all, any } = filter?.tags ?? {};
  const without = (tags: PostFilter["tags"]): PostFilter => ({
    ...filter,
    tags: { ...filter?.tags, ...tags },
  });
  if (all?.length)
    return [all.slice(0, MAX_TAGS_BY_RARITY), without({ all: all.slice(MAX_TAGS_BY_RARITY) })];
  return any?.length === 1 ? [any, without({ any: null })] : [[], filter];
}

/** The tags' ids, null for a missing one. A prepared plan cannot know their order, so SQL finds it. */
function rarestFirst(statement: Statement, given: readonly string[]): string[] {
  const names = [...new Set(given.map(normalizeTag))];
  if (names.length < 2) return names.map((name) => idOfTag(statement, name));
  const named = names.map(
    (name) => `SELECT id, post_count FROM tags WHERE ${tagCondition(statement, { names: [name] })}`,
  );
  return names.map(
    (_, rank) =>
      `(SELECT id FROM (${named.join(" UNION ALL ")}) named ORDER BY post_count, id OFFSET ${rank} LIMIT 1)`,
  );
}

import type { TimeRange } from "../../generated/graphql/index.ts";
import type { Dataset } from "../datasets.ts";
import { readRows, type Reader } from "./statement.ts";
import { milliseconds } from "./tables.ts";

const IDS_PER_BLOCK = 256;

/** Facts about one version of a data set's posts, with which later statements can skip work. */
export interface PostSurvey {
  readonly hasSpam: boolean;
  /** In the order of ids, for the blocks in which a post has a time. */
  readonly blocks: readonly (readonly [firstId: number, earliest: number, latest: number])[];
}

/** Returns `undefined` if the data set is no longer at this version. */
export async function surveyPosts(
  reader: Reader,
  dataset: Dataset,
  version: number,
): Promise<PostSurvey | undefined> {
  return (
    await readRows<PostSurvey>(
      reader,
      dataset,
      (statement) => `SELECT
      EXISTS (SELECT FROM ${statement.rowsOf("users")} AND is_spammer AND post_count > 0) AS "hasSpam",
      to_json(ARRAY(
        SELECT json_build_array(id / ${IDS_PER_BLOCK} * ${IDS_PER_BLOCK},
          ${milliseconds("min(posted_at)")}, ${milliseconds("max(posted_at)")})
        FROM ${statement.rowsOf("posts")} AND posted_at IS NOT NULL
        GROUP BY id / ${IDS_PER_BLOCK} ORDER BY id / ${IDS_PER_BLOCK})) AS blocks
    FROM datasets WHERE id = ${dataset.id} AND version = ${statement.bind(version, "int")}`,
    )
  )[0];
}

/**
 * Bounds on the ids of a period's posts. Posts mostly arrive in the order of time, so a list in the
 * order of import can start at the period, and need not pass over everything before it.
 */
export function idsInPeriod(
  { blocks }: PostSurvey,
  period: TimeRange,
): { min?: number; max?: number } {
  const [from, before] = [period.from?.getTime(), period.before?.getTime()];
  const first = from === undefined ? undefined : blocks.find((block) => block[2] >= from);
  const last = before === undefined ? undefined : blocks.findLast((block) => block[1] < before);
  return { min: first?.[0], max: last && last[0] + IDS_PER_BLOCK - 1 };
}

import { FolkscopeError } from "../../basics/errors.ts";
import type { Tag } from "../../generated/prisma/client.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { prismaIn } from "../prisma.ts";

/** Returns the tag's id, which stays the same. */
export async function renameTag(change: DatasetChange, from: string, to: string): Promise<number> {
  const taken = (await findTags(change, [to])).get(to);
  if (from === to || !taken?.postCount) return mergeTags(change, [from], to);
  const message = `There already is a tag ${JSON.stringify(to)}. To join the two, use mergeTags.`;
  throw new FolkscopeError("CONFLICT", message);
}

/** Makes one tag of `names` and `into`, which need not exist yet, and returns its id. */
export async function mergeTags(
  change: DatasetChange,
  names: readonly string[],
  into: string,
): Promise<number> {
  if (names.length === 0) throw new FolkscopeError("BAD_USER_INPUT", "Name a tag to merge.");
  const found = await findTags(change, [...names, into]);
  const missing = names.find((name) => !found.has(name));
  if (missing !== undefined) throw noSuchTag(missing);
  const kept = found.get(found.get(into)?.postCount ? into : names[0]) as Tag;
  const absorbed = [...found.values()].filter((tag) => tag !== kept).map(({ id }) => id);
  if (absorbed.length === 0 && kept.name === into) return kept.id;

  const { client, dataset } = change;
  if (absorbed.length > 0) {
    for (const statement of ABSORB) await client.query(statement, [dataset.id, kept.id, absorbed]);
  }
  const prisma = await prismaIn(client);
  const datasetId = dataset.id;
  const postCount = await prisma.assignment.count({ where: { datasetId, tagId: kept.id } });
  await prisma.tag.updateMany({
    where: { datasetId, id: kept.id },
    data: { name: into, postCount },
  });
  change.noteRewrite();
  return kept.id;
}

/** Treats a tag that no post has as unknown, for a client who may not learn that visitors looked for it. */
export async function requirePosted(
  change: DatasetChange,
  names: readonly string[],
): Promise<void> {
  const found = await findTags(change, names);
  const missing = names.find((name) => !found.get(name)?.postCount);
  if (missing !== undefined) throw noSuchTag(missing);
}

function noSuchTag(name: string): FolkscopeError {
  return new FolkscopeError("NOT_FOUND", `There is no tag ${JSON.stringify(name)}.`);
}

async function findTags(
  { client, dataset }: DatasetChange,
  names: readonly string[],
): Promise<Map<string, Tag>> {
  const { tag } = await prismaIn(client);
  const rows = await tag.findMany({ where: { datasetId: dataset.id, name: { in: [...names] } } });
  return new Map(rows.map((tag) => [tag.name, tag]));
}

/** Maps the merged tags' pages to those that stay: one tag page, and one page for each user. */
const MOVED_PAGES = `moved AS (
  SELECT * FROM (
    SELECT id AS old_id, first_value(id) OVER (PARTITION BY user_id ORDER BY tag_id <> $2, id) AS new_id
    FROM pages WHERE dataset_id = $1 AND (tag_id = $2 OR tag_id = ANY($3))) ranked
  WHERE old_id <> new_id)`;

/** Each takes the data set, the tag that is kept, and those that it absorbs. */
const ABSORB = [
  // A post with several of them keeps the first place and the earliest time.
  `WITH removed AS (DELETE FROM assignments WHERE dataset_id = $1 AND tag_id = ANY($3) RETURNING *)
   INSERT INTO assignments (dataset_id, post_id, position, tag_id, assigned_at)
   SELECT $1, post_id, min(position), $2, min(assigned_at) FROM removed GROUP BY post_id
   ON CONFLICT (dataset_id, tag_id, post_id) DO UPDATE SET
     position = least(assignments.position, excluded.position),
     assigned_at = least(assignments.assigned_at, excluded.assigned_at)`,

  ...["referer_page_id", "target_page_id"].map(
    (end) => `WITH ${MOVED_PAGES}
      UPDATE requests SET ${end} = new_id FROM moved WHERE dataset_id = $1 AND ${end} = old_id`,
  ),

  // Cells of a belief matrix that fall together are added up, as on import.
  `WITH ${MOVED_PAGES}, removed AS (
     DELETE FROM beliefs WHERE dataset_id = $1 AND (source_page_id IN (SELECT old_id FROM moved)
       OR target_page_id IN (SELECT old_id FROM moved)) RETURNING *)
   INSERT INTO beliefs (dataset_id, matrix, source_page_id, target_page_id, weight)
   SELECT $1, matrix, coalesce(source.new_id, source_page_id), coalesce(target.new_id, target_page_id),
     sum(weight)
   FROM removed LEFT JOIN moved source ON source.old_id = source_page_id
     LEFT JOIN moved target ON target.old_id = target_page_id
   GROUP BY 2, 3, 4
   ON CONFLICT (dataset_id, matrix, source_page_id, target_page_id)
     DO UPDATE SET weight = beliefs.weight + excluded.weight`,

  // The page that stays gains the values that it lacks.
  `WITH ${MOVED_PAGES}, removed AS (
     DELETE FROM page_attributes USING moved WHERE dataset_id = $1 AND page_id = old_id
     RETURNING new_id, old_id, name, position, value)
   INSERT INTO page_attributes (dataset_id, page_id, name, position, value)
   SELECT $1, new_id, name,
     coalesce((SELECT max(position) FROM page_attributes
       WHERE dataset_id = $1 AND page_id = new_id AND name = removed.name), -1)
       + row_number() OVER (PARTITION BY new_id, name ORDER BY min(ARRAY[old_id, position])),
     value
   FROM removed WHERE NOT EXISTS (SELECT FROM page_attributes
     WHERE dataset_id = $1 AND page_id = new_id AND (name, value) = (removed.name, removed.value))
   GROUP BY new_id, name, value`,

  `WITH ${MOVED_PAGES} DELETE FROM pages USING moved WHERE dataset_id = $1 AND id = old_id`,

  `WITH forgotten AS (DELETE FROM tags WHERE dataset_id = $1 AND id = ANY($3))
   UPDATE pages SET tag_id = $2 WHERE dataset_id = $1 AND tag_id = ANY($3)`,
];

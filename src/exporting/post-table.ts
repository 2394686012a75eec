import { mapBatches, timeCell } from "../formats/writing/output-table.ts";
import type { Column, OutputTable, Row } from "../formats/writing/output-table.ts";
import type { NamedPosts } from "../store/streaming/stream-posts.ts";
import type { FileOptions } from "./export-file.ts";
import { namingWith, type Naming } from "./pseudonyms.ts";

export type PostRows = "posts" | "assignments";

const FACTS: readonly Column[] = [
  ["title", "text"],
  ["url", "text"],
  ["description", "text"],
  ["publication", "flag"],
  ["post_title", "text"],
  ["post_description", "text"],
];

/**
 * One row for each post or for each assignment, with the facts about its resource. The title and
 * description are the catalogue's, or else the post's own, so that no row holds another user's text.
 */
export function postTable(
  batches: AsyncIterable<NamedPosts>,
  rows: PostRows,
  { format, pseudonymKey }: FileOptions,
): OutputTable {
  const naming = namingWith(pseudonymKey);
  // TagRec has one time on a line, so only a line for each time keeps every assignment whole.
  const grouping = rows === "posts" ? "post" : format === "TAGREC" ? "time" : "tag";
  const tags: Column = grouping === "tag" ? ["tag", "text"] : ["tags", "texts"];
  return {
    columns: [["user", "text"], ["resource", "text"], tags, ["time", "time"], ...FACTS],
    batches: mapBatches(batches, (batch) => rowsOf(batch, grouping, naming)),
  };
}

function* rowsOf(
  { posts, userOf, tagOf, resourceOf, textOf }: NamedPosts,
  grouping: "post" | "time" | "tag",
  naming: Naming,
): Generator<Row> {
  const { offsets, values: tags } = posts.tags;
  for (let post = 0; post < posts.user.length; post++) {
    const user = naming(userOf(posts.user[post]));
    const [key, title, url, description, isPublication] = resourceOf(posts.resource[post]);
    const own = textOf(post);
    const facts = [title ?? own[0], url, description ?? own[1], isPublication, ...own];
    for (let start = offsets[post], end; start < offsets[post + 1]; start = end) {
      const time = grouping === "post" ? posts.time[post] : posts.assignedAt[start];
      end = grouping === "post" ? offsets[post + 1] : start + 1;
      while (
        grouping === "time" &&
        end < offsets[post + 1] &&
        Object.is(posts.assignedAt[end], time)
      )
        end++;
      const tagged =
        grouping === "tag" ? tagOf(tags[start]) : Array.from(tags.subarray(start, end), tagOf);
      yield [user, key, tagged, timeCell(time), ...facts];
    }
  }
}

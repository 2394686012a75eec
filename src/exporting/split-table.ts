import { textAt } from "../basics/text-column.ts";
import type { Caller } from "../compute/workers.ts";
import type { PostColumns, Vocabulary } from "../folksonomy/columns.ts";
import { mapRows, type OutputTable } from "../formats/writing/output-table.ts";
import type { NamedPosts } from "../store/streaming/stream-posts.ts";
import { batchesOf } from "./batches-of.ts";
import type { FileOptions } from "./export-file.ts";
import { postTable, type PostRows } from "./post-table.ts";

const WITHOUT_FACTS = 4;

/** One side of a split. A snapshot has only the start of each title, so this table has no facts. */
export function splitTable(
  { users, tags, resources }: Vocabulary,
  posts: PostColumns,
  options: FileOptions & { readonly rows: PostRows },
  caller: Caller,
): OutputTable {
  const named = batchesOf(posts.user.length, caller, (positions): NamedPosts => {
    const [start, end] = [positions[0], positions[0] + positions.length];
    return {
      posts: {
        ...posts,
        user: posts.user.subarray(start, end),
        resource: posts.resource.subarray(start, end),
        time: posts.time.subarray(start, end),
        tags: { ...posts.tags, offsets: posts.tags.offsets.subarray(start, end + 1) },
      },
      userOf: (id) => textAt(users.texts, id),
      tagOf: (id) => textAt(tags.texts, id),
      textOf: () => [null, null],
      resourceOf: (id) => [textAt(resources.texts, id), null, null, null, false],
    };
  });
  const { columns, batches } = postTable(named, options.rows, options);
  return {
    columns: columns.slice(0, WITHOUT_FACTS),
    batches: mapRows(batches, (row) => row.slice(0, WITHOUT_FACTS)),
  };
}

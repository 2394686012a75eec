import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Context } from "../../api/context.ts";
import { protocolOf } from "../../evaluation/protocol.ts";
import { splitPost } from "../../evaluation/split-post.ts";
import type { PostColumns, Vocabulary } from "../../folksonomy/columns.ts";
import { spreadsheetCsv } from "../../reports/csv-table.ts";
import { requireEmptyFolder } from "../empty-folder.ts";
import { say } from "../terminal.ts";
import type { ProtocolOptions } from "./protocol-options.ts";
import { protocolFrom, testSetFor } from "./test-set-for.ts";

const POSTS_AT_ONCE = 2_000;

export async function writeSplit(
  context: Context,
  dataset: string,
  folder: string,
  options: ProtocolOptions,
): Promise<void> {
  const { training, tests } = await testSetFor(context, dataset, protocolOf(protocolFrom(options)));
  await requireEmptyFolder(folder);
  for (const [name, posts] of Object.entries({ training: training.posts, test: tests })) {
    const path = join(folder, `${name}.csv`);
    // A cancelled file must not pass for a whole one.
    await writeFile(`${path}.part`, csvOf(training.vocabulary, posts, context));
    await rename(`${path}.part`, path);
    say(`Wrote ${posts.user.length} posts to ${path}.`);
  }
}

function* csvOf(
  vocabulary: Vocabulary,
  posts: PostColumns,
  { signal, progress }: Context,
): Generator<string> {
  yield "user,resource,tag,time\n";
  const count = posts.user.length;
  for (let first = 0; first < count; first += POSTS_AT_ONCE) {
    signal.throwIfAborted();
    progress("Writing posts", first / count);
    const rows: string[][] = [];
    for (let post = first; post < Math.min(count, first + POSTS_AT_ONCE); post++) {
      const { user, resource, tags, time } = splitPost(vocabulary, posts, post);
      const postedAt = new Date(Math.round(time * 1000)).toISOString();
      for (const tag of tags) rows.push([user, resource, tag, postedAt]);
    }
    yield spreadsheetCsv(rows);
  }
}

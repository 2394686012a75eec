// FOLKSCOPE_BENCH_TAGREC names a program that runs TagRec:
//
//     PROGRAM ALGORITHM POSTS_FILE TRAINING_POSTS TEST_POSTS RESULT_FILE
//
// The posts file has the training posts and then the test posts. The program leaves TagRec's result
// file at RESULT_FILE and prints {"trainingSeconds": …, "predictionSeconds": …, "peakBytes": …},
// with the times that TagRec reports and the peak resident memory of its process. study.ts describes
// a second way to call it.
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { splitPost } from "../../dist/evaluation/split-post.js";
import { readPredictions } from "../../dist/importing/read-predictions.js";
import { timed } from "./timing.ts";

export const TAGREC = process.env.FOLKSCOPE_BENCH_TAGREC;

/** Runs TagRec on a test set's training posts and the chosen ones of its test posts. */
export async function runTagRec(bench, algorithm, { training, tests }, chosen) {
  const { vocabulary, posts } = training;
  // TagRec expects each user's posts together and in time order, and drops times before 1970.
  const epoch = Math.min(
    0,
    posts.time.reduce((earliest, time) => Math.min(earliest, time)),
  );
  const line = (columns, post) => {
    const { user, resource, time, tags } = splitPost(vocabulary, columns, post);
    const names = [user, resource].map(encodeURIComponent);
    return `"${[...names, Math.floor(time - epoch), tags.map(encodeURIComponent).join(), ""].join('";"')}"\n`;
  };
  const lines = [
    ...Array.from(training.index.byUser.values, (post) => line(posts, post)),
    ...chosen.map((test) => line(tests, test)),
  ];
  const [postsFile, resultFile] = ["posts", "result"].map((name) =>
    join(bench.folder, `tagrec-${name}.txt`),
  );
  await writeFile(postsFile, lines.join(""));

  const args = [algorithm, postsFile, `${posts.user.length}`, `${chosen.length}`, resultFile];
  const { seconds, result } = await timed(() => promisify(execFile)(TAGREC, args));
  const { trainingSeconds, predictionSeconds, peakBytes } = JSON.parse(result.stdout);
  const unasked = predictionSeconds * (tests.user.length / chosen.length - 1);
  return {
    seconds: trainingSeconds + predictionSeconds + unasked,
    processSeconds: seconds + unasked,
    peakMegabytes: peakBytes / 2 ** 20,
    lists: (await readPredictions(resultFile)).map(({ user, tags }) => ({
      user: decodeURIComponent(user),
      tags: tags.map((tag) => decodeURIComponent(tag.trim())),
    })),
  };
}

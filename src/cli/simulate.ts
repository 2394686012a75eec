import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { buildFolksonomy } from "../folksonomy/build-folksonomy.ts";
import { SIMULATED_MARK } from "../formats/reading/lines.ts";
import { simulatedLogLines, simulatedUserLines } from "../formats/simulated-log.ts";
import { checkLogSimulation, type LogSimulation } from "../simulation/log-presets.ts";
import { checkSimulation, type PostSimulation } from "../simulation/post-presets.ts";
import { simulatePosts } from "../simulation/simulate-posts.ts";

/** Writes simulated posts, and perhaps requests, as files whose first line says that they are. */
export async function writeSimulation(
  folder: string,
  posts: PostSimulation,
  log?: LogSimulation,
): Promise<string[]> {
  checkSimulation(posts);
  if (log) checkLogSimulation(log);
  const files = new Map([["posts.csv", postLines(posts)]]);
  if (log) {
    const folksonomy = buildFolksonomy(simulatePosts(posts));
    files.set("users.csv", simulatedUserLines(folksonomy, log.seed));
    files.set("access.log", simulatedLogLines(folksonomy, log));
  }
  await mkdir(folder, { recursive: true });
  // "wx" fails rather than replace a file of real data that has the same name.
  for (const [name, lines] of files)
    await writeFile(join(folder, name), marked(lines), { flag: "wx" });
  return [...files.keys()].map((name) => join(folder, name));
}

function* postLines(simulation: PostSimulation): Generator<string> {
  yield "user,resource,tags,time,title,publication";
  for (const { user, resource, tags, time, title, isPublication } of simulatePosts(simulation)) {
    yield Papa.unparse([[user, resource, tags.join("|"), time, title, isPublication]]);
  }
}

function* marked(lines: Iterable<string>): Generator<string> {
  let chunk = `${SIMULATED_MARK}\n`;
  for (const line of lines) {
    if ((chunk += `${line}\n`).length < 2 ** 18) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

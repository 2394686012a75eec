// Trains one algorithm in a process of its own, and prints what that took as JSON.
// Its argument is JSON too: { dist, algorithm, settings, posts }. `dist` is a built Folkscope's
// folder. `posts` is a file of posts as JSON lines, or how much of the simulated paper size to take.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const {
  dist,
  algorithm: name,
  settings: given,
  posts,
  hasTitles = true,
} = JSON.parse(process.argv[2]);
const load = (module) => import(pathToFileURL(`${dist}/${module}.js`).href);
const { buildFolksonomy } = await load("folksonomy/build-folksonomy");
const { countsOf } = await load("folksonomy/counts");
const { algorithmNamed, peakBytes, resolveSettings } = await load("recommenders/index");
const { trainModels } = await load("recommenders/training");
const { POST_PRESETS, scaledSimulation } = await load("simulation/post-presets");
const { simulatePosts } = await load("simulation/simulate-posts");

function* readPosts() {
  if (typeof posts === "string") {
    for (const line of readFileSync(posts, "utf8").split("\n")) yield JSON.parse(line);
    return;
  }
  for (const post of simulatePosts(scaledSimulation(POST_PRESETS.paper, posts))) {
    yield hasTitles ? post : { ...post, title: undefined };
  }
}

const folksonomy = buildFolksonomy(readPosts());
const algorithm = algorithmNamed(name);
const settings = resolveSettings(algorithm, given);
globalThis.gc();
// Linux then forgets the peak so far, which would be that of simulating the posts.
writeFileSync("/proc/self/clear_refs", "5");
const [residentBefore, timeBefore] = [process.memoryUsage.rss(), process.cpuUsage()];
trainModels(algorithm, folksonomy, settings);
const { user, system } = process.cpuUsage(timeBefore);
const peakKilobytes = /VmHWM:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
console.log(
  JSON.stringify({
    seconds: (user + system) / 1e6,
    megabytes: (peakKilobytes * 1024 - residentBefore) / 2 ** 20,
    estimatedMegabytes: peakBytes(algorithm, settings, countsOf(folksonomy)).training / 2 ** 20,
  }),
);

// The library API: the computations on data in memory, with no database or server.
export { FolkscopeError, type ErrorCode } from "./basics/errors.ts";
export { Random } from "./basics/random.ts";
export { buildFolksonomy, type NamedPost } from "./folksonomy/build-folksonomy.ts";
export { countsOf, type FolksonomyCounts } from "./folksonomy/counts.ts";
export { Folksonomy } from "./folksonomy/folksonomy.ts";
export { UNKNOWN } from "./folksonomy/names.ts";
export { normalizeTag } from "./folksonomy/normalize-tag.ts";
export { pCore } from "./folksonomy/p-core.ts";
export { sampleUsers } from "./folksonomy/sample-users.ts";
export { selectPosts } from "./folksonomy/select-posts.ts";
export * from "./recommenders/index.ts";
export * from "./evaluation/index.ts";
export * from "./trails/index.ts";
export { LOG_PRESETS, type LogSimulation } from "./simulation/log-presets.ts";
export { POST_PRESETS, scaledSimulation, type PostSimulation } from "./simulation/post-presets.ts";
export { simulateLog } from "./simulation/simulate-log.ts";
export { simulatePosts } from "./simulation/simulate-posts.ts";

export { LOG_PRESETS, type LogSimulation } from "./log-presets.ts";
export { POST_PRESETS, scaledSimulation, type PostSimulation } from "./post-presets.ts";
export { simulateGenders, simulateLog } from "./simulate-log.ts";
export { simulatePosts } from "./simulate-posts.ts";

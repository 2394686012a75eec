// Loaded into each measured process, which then ends its standard error with its peak memory.
import { isMainThread } from "node:worker_threads";

if (isMainThread)
  process.on("exit", () => console.error(`peak kB: ${process.resourceUsage().maxRSS}`));

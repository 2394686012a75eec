// Loaded before a measured command. The figure covers all of the process's threads.
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  process.on("exit", () => {
    const { user, system } = process.cpuUsage();
    process.stderr.write(`processor s: ${(user + system) / 1e6}\n`);
  });
}

// Lets `npm start` and `npm test` be the first command in a fresh clone.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", {
    stdio: "inherit",
  });
}
await import("./build.js");

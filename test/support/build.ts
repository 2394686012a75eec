import { execFileSync } from "node:child_process";

/** Servers, commands and worker threads run the compiled code, so it has to be current. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}

import { createRequire } from "node:module";

/** Folkscope's release, as manifests and `--version` give it. */
export const VERSION: string = (
  createRequire(import.meta.url)("../../package.json") as { version: string }
).version;

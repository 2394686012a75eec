import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const folder = process.env.FOLKSCOPE_TEST_DATA;

/** Suites on the public data sets run if this is true, and are otherwise reported as skipped. */
export const hasSharedData = Boolean(folder);

export function dataPath(...parts) {
  return resolve(folder, "data", ...parts);
}

export function expected(name) {
  return JSON.parse(readFileSync(join(folder, "expected", `${name}.json`), "utf8"));
}

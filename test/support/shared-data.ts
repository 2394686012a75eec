import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isPresent } from "./is-present.ts";

const folder = process.env.FOLKSCOPE_TEST_DATA;

/** Suites on the public data sets run if this is true, and are otherwise reported as skipped. */
export const hasSharedData = isPresent(folder, "FOLKSCOPE_TEST_DATA");

export function dataPath(...parts) {
  return resolve(folder, "data", ...parts);
}

export function expected(name) {
  return JSON.parse(readFileSync(join(folder, "expected", `${name}.json`), "utf8"));
}

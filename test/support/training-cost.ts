import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** Processor seconds, and the growth of resident memory beside its estimate. See measure-training.js. */
export async function trainingCost(training) {
  const input = JSON.stringify({ dist: pathOf("../../dist"), ...training });
  const args = ["--expose-gc", pathOf("measure-training.js"), input];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

import { execFile } from "node:child_process";
import { promisify } from "node:util";

/**
 * Runs a shell command, if there is one, that prints {"seconds", "logEvidence"}. Its time must not
 * count loading the data, and its evidences must be Folkscope's.
 */
export async function runPeer(command, args, own) {
  if (!command) return undefined;
  const { stdout } = await promisify(execFile)("sh", ["-c", `${command} "$@"`, "peer", ...args]);
  const peer = JSON.parse(stdout);
  if (own.every((value, at) => Math.abs(value / peer.logEvidence[at] - 1) < 1e-7)) return peer;
  throw new Error(`The peer's evidences ${peer.logEvidence} differ from ${own}.`);
}

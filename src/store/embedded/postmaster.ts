import { once } from "node:events";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { FolkscopeError } from "../../basics/errors.ts";
import { MACHINE_BYTES } from "../../machine.ts";
import { fullDisk, isFull } from "../outage.ts";
import { findBinaries, type Log } from "./binaries.ts";
import type { ClusterFolder } from "./cluster-folder.ts";

export const SUPERUSER = "folkscope";
export const PORT = 5432;

const SETTINGS = {
  // The only way in is a socket inside the data folder, which only its owner can enter.
  listen_addresses: "",
  unix_socket_directories: ".",
  port: PORT,
  // A large import writes all over the indexes of tags and users, and slows once they no longer fit.
  shared_buffers: `${Math.ceil(Math.min(MACHINE_BYTES / 8, 2 ** 33) / 2 ** 20)}MB`,
  // Restoring a backup locks every partition and index of all its data sets.
  max_locks_per_transaction: 1024,
  work_mem: "32MB",
  random_page_cost: 1.1,
  // An import should not have to wait for checkpoints, and nothing replicates this server.
  max_wal_size: "8GB",
  wal_level: "minimal",
  max_wal_senders: 0,
  // A failed statement would put users' data into the log.
  log_min_error_statement: "panic",
  log_error_verbosity: "terse",
};

/** What a server answers, or how it hangs up, while it starts, stops or recovers from a crash. */
const NOT_READY = /^(57P0[123]|ECONNRESET|EPIPE|Connection terminated.*)$/;
const POLL_MILLISECONDS = 5;

/** Connects to the cluster's server, having first made the cluster and started it if need be. */
export async function connectOrStart(
  home: string,
  cluster: ClusterFolder,
  connection: pg.ClientConfig,
  log: Log,
): Promise<pg.Client> {
  let server: { hasFailed: boolean } | undefined;
  for (;;) {
    const client = new pg.Client(connection).on("error", () => {});
    try {
      await client.connect();
      return client;
    } catch (error) {
      const { message, code = message } = error as NodeJS.ErrnoException;
      if (code === "ENOENT" || code === "ECONNREFUSED") server ??= await start(home, cluster, log);
      else if (!NOT_READY.test(code)) throw error;
    }
    if (server?.hasFailed) throw failure("start", cluster);
    await sleep(POLL_MILLISECONDS);
  }
}

/** A fast shutdown: it rolls back open transactions and writes a checkpoint. */
export async function stop(cluster: ClusterFolder): Promise<void> {
  const pidFile = join(cluster.dataPath, "postmaster.pid");
  const pid = Number.parseInt(readFileSync(pidFile, "utf8"));
  process.kill(pid, "SIGINT");
  while (existsSync(pidFile) && isAlive(pid)) await sleep(POLL_MILLISECONDS);
}

async function start(
  home: string,
  cluster: ClusterFolder,
  log: Log,
): Promise<{ hasFailed: boolean }> {
  const major = existsSync(cluster.dataPath)
    ? Number(readFileSync(join(cluster.dataPath, "PG_VERSION"), "utf8"))
    : undefined;
  const binaries = await findBinaries(home, major, log);
  if (major === undefined) await initialize(binaries, cluster);

  const settings = Object.entries(SETTINGS).map(([name, value]) => `--${name}=${value}`);
  const child = cluster.run(join(binaries, "postgres"), "data", settings);
  const server = { hasFailed: false };
  for (const event of ["error", "exit"]) child.once(event, () => (server.hasFailed = true));
  child.unref();
  return server;
}

/** The cluster gets its name only when it is whole, so an interrupted start leaves no half of one. */
async function initialize(binaries: string, cluster: ClusterFolder): Promise<void> {
  const unfinished = join(cluster.path, "unfinished");
  rmSync(unfinished, { recursive: true, force: true });
  const options = [`--username=${SUPERUSER}`, "--auth=trust", "--encoding=UTF8", "--locale=C"];
  // If initdb cleaned up after a failure, nothing would show that it had filled the disk.
  const initdb = cluster.run(join(binaries, "initdb"), "unfinished", [...options, "--no-clean"]);
  const [status] = (await once(initdb, "exit")) as [number | null];
  if (status === 0) return renameSync(unfinished, cluster.dataPath);
  const error = failure("create", cluster);
  rmSync(unfinished, { recursive: true, force: true });
  throw error;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function failure(action: string, cluster: ClusterFolder): FolkscopeError {
  const log = cluster.readLog();
  // On a full disk the log may not have been written either.
  if (/No space left on device|Disk quota exceeded/.test(log) || isFull(cluster.path))
    return fullDisk(cluster.path);
  const message = `Could not ${action} the embedded PostgreSQL in ${cluster.path}:`;
  return new FolkscopeError("UNAVAILABLE", [message, ...log.split("\n").slice(-8)].join("\n"));
}

import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import lockfile from "proper-lockfile";
import { FolkscopeError } from "../../basics/errors.ts";
import { namingFullDisk, serverFolders } from "../outage.ts";
import type { Log } from "./binaries.ts";
import { ClusterFolder, isRoot } from "./cluster-folder.ts";
import { connectOrStart, PORT, stop, SUPERUSER } from "./postmaster.ts";

/** Each process holds this advisory lock, shared, for as long as it needs the server. */
const LEASE = 20_150_518;

/** macOS allows a socket's path 103 bytes, and Linux 107. */
const MAX_SOCKET_FOLDER_BYTES = 103 - `/.s.PGSQL.${PORT}`.length;

/**
 * Without these, the driver would read PGOPTIONS and similar variables, which are meant for other
 * servers.
 */
const OWN_SETTINGS = {
  ssl: false,
  sslnegotiation: "postgres",
  options: "--client_encoding=UTF8",
  replication: "false",
} as const;

export function defaultHome(): string {
  const { FOLKSCOPE_HOME, XDG_DATA_HOME } = process.env;
  if (FOLKSCOPE_HOME) return resolve(FOLKSCOPE_HOME);
  if (isRoot()) return "/var/lib/folkscope";
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "folkscope");
}

/**
 * A private PostgreSQL that the first process to need it starts, and the last one to leave stops.
 * A killed process loses its lease with its connection, so it never keeps the server up for good.
 */
export class EmbeddedServer {
  readonly connection: pg.ClientConfig;
  private readonly home: string;
  private readonly log: Log;
  private readonly cluster: ClusterFolder;
  private readonly shortcut: string | undefined;
  private lease: pg.Client | undefined;
  private isLeaving = false;

  private constructor(home: string, log: Log) {
    mkdirSync(home, { recursive: true, mode: 0o711 });
    this.home = home;
    this.log = log;
    this.cluster = new ClusterFolder(home);
    serverFolders.add(this.cluster.dataPath).add(join(this.cluster.dataPath, "pg_wal"));
    let host = this.cluster.dataPath;
    if (Buffer.byteLength(host) > MAX_SOCKET_FOLDER_BYTES) {
      this.shortcut = mkdtempSync(join(tmpdir(), "folkscope-"));
      symlinkSync(host, (host = join(this.shortcut, "data")));
    }
    this.connection = { host, port: PORT, user: SUPERUSER, database: "postgres", ...OWN_SETTINGS };
  }

  static async join(home: string, log: Log): Promise<EmbeddedServer> {
    let server: EmbeddedServer | undefined;
    try {
      server = new EmbeddedServer(home, log);
      await server.takeLease();
      return server;
    } catch (error) {
      await server?.leave();
      throw explained(home, error as NodeJS.ErrnoException);
    }
  }

  /** Never fails the work that is done: a server that cannot be stopped is left to the next process. */
  async leave(): Promise<void> {
    this.isLeaving = true;
    await this.exclusively(async () => {
      // A server that has only just come back may be running with no lease on it.
      if (!this.lease)
        await (this.lease = new pg.Client(this.connection).on("error", () => {})).connect();
      const { rows } = await this.lease.query<{ isLast: boolean }>(
        `SELECT pg_try_advisory_lock(${LEASE}) AS "isLast", pg_advisory_unlock_shared(${LEASE})`,
      );
      await this.lease.end();
      if (rows[0].isLast) await stop(this.cluster);
    }).catch(() => this.lease?.end());
    if (this.shortcut) rmSync(this.shortcut, { recursive: true });
  }

  private takeLease(): Promise<void> {
    return this.exclusively(async () => {
      if (this.isLeaving) return;
      const lease = await connectOrStart(this.home, this.cluster, this.connection, this.log);
      lease.on("error", () => {
        if (this.lease === lease) void this.recover();
      });
      await lease.query(`SELECT pg_advisory_lock_shared(${LEASE})`);
      this.lease = lease;
    });
  }

  /** Called when the server has died. Taking a new lease starts it again. */
  private async recover(): Promise<void> {
    this.lease = undefined;
    let lastReason: string | undefined;
    while (!this.lease && !this.isLeaving) {
      await sleep(500);
      await this.takeLease().catch(({ message }: Error) => {
        if (message !== lastReason) this.log((lastReason = message));
      });
    }
  }

  private async exclusively(work: () => Promise<void>): Promise<void> {
    const release = await lock(this.cluster.path);
    await work().finally(release);
  }
}

/** Waits for as long as the holder lives, since it may be installing or recovering the server. */
async function lock(folder: string): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lockfile.lock(folder);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      await sleep(20);
    }
  }
}

function explained(home: string, error: NodeJS.ErrnoException): unknown {
  if (error.code !== "EACCES" && error.code !== "EROFS") return namingFullDisk(home, error);
  const message = `This user may not write to ${home}. Set FOLKSCOPE_HOME to a folder of its own.`;
  return new FolkscopeError("UNAVAILABLE", message, { cause: error });
}

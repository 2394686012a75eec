import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { chownSync, closeSync, mkdirSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { FolkscopeError } from "../../basics/errors.ts";

/** The private folder of the embedded server, and the running of PostgreSQL's programs on it. */
export class ClusterFolder {
  readonly path: string;
  readonly dataPath: string;
  private readonly logPath: string;

  constructor(home: string) {
    this.path = join(home, "cluster");
    this.dataPath = join(this.path, "data");
    this.logPath = join(this.path, "postgres.log");
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    // PostgreSQL refuses to run as root.
    if (isRoot() && statSync(this.path).uid === 0) chownSync(this.path, ...unprivilegedAccount());
  }

  /** Starts a program on a subfolder, as the cluster's owner and apart from this process's signals. */
  run(program: string, subfolder: string, args: readonly string[]): ChildProcess {
    const { uid, gid } = statSync(this.path);
    const [log, folder] = [openSync(this.logPath, "w", 0o600), openSync(this.path, "r")];
    // The owner may not be allowed through root's folders above this one, so it gets a descriptor.
    const path = isRoot() && process.platform === "linux" ? "/proc/self/fd/3" : this.path;
    const child = spawn(program, ["-D", join(path, subfolder), ...args], {
      ...(isRoot() && { uid, gid }),
      cwd: "/",
      env: { PATH: process.env.PATH, LC_ALL: "C" },
      stdio: ["ignore", log, log, folder],
      detached: true,
    });
    closeSync(log);
    closeSync(folder);
    return child;
  }

  readLog(): string {
    return readFileSync(this.logPath, "utf8").trim();
  }
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

function unprivilegedAccount(): [uid: number, gid: number] {
  const id = (flag: string, account: string): number =>
    Number.parseInt(spawnSync("id", [flag, account], { encoding: "utf8" }).stdout);
  const account = ["postgres", "nobody"].find((name) => !Number.isNaN(id("-u", name)));
  if (account) return [id("-u", account), id("-g", account)];
  throw new FolkscopeError(
    "UNAVAILABLE",
    "PostgreSQL does not run as root, and `id` finds no user postgres or nobody. Run Folkscope as another user.",
  );
}

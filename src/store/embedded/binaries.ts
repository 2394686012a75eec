import { execFile, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { FolkscopeError } from "../../basics/errors.ts";

const [OLDEST_MAJOR, NEWEST_MAJOR] = [15, 18];

/**
 * The folder with `initdb` and `postgres`. A cluster opens only with the major version that made
 * it, so an existing one passes that as `major`. Where none is installed, conda-forge's is.
 */
export async function findBinaries(
  home: string,
  major: number | undefined,
  log: Log,
): Promise<string> {
  for (const folder of candidateFolders(home)) {
    const found = majorOf(folder);
    if (major === undefined ? found >= OLDEST_MAJOR && found <= NEWEST_MAJOR : found === major) {
      return folder;
    }
  }
  const wanted = major ?? NEWEST_MAJOR;
  const setting = process.env.FOLKSCOPE_POSTGRES_BIN;
  const installed = setting ? undefined : await installFromCondaForge(home, wanted, log);
  if (installed) return installed;

  const cause =
    major === undefined
      ? `Folkscope needs PostgreSQL ${OLDEST_MAJOR} to ${NEWEST_MAJOR}`
      : `The data in ${home} needs PostgreSQL ${major} (docs/operations.md shows how to move it)`;
  const remedy = setting
    ? `FOLKSCOPE_POSTGRES_BIN names ${setting}, which does not hold it.`
    : `it is not installed. Run \`${installCommand(major)}\`, or \`docker compose up\`, ` +
      "or set DATABASE_URL to a server.";
  throw new FolkscopeError("UNAVAILABLE", `${cause}, but ${remedy}`);
}

export type Log = (message: string) => void;

function* candidateFolders(home: string): Generator<string, void, void> {
  const setting = process.env.FOLKSCOPE_POSTGRES_BIN;
  if (setting) return yield setting;
  yield* (process.env.PATH ?? "").split(delimiter);
  for (const parent of [home, "/usr/lib/postgresql", "/opt/homebrew/opt", "/usr/local/opt"]) {
    const versions = existsSync(parent) ? readdirSync(parent) : [];
    for (const version of versions
      .filter((name) => /^(postgresql[-@])?\d+$/.test(name))
      .reverse()) {
      yield join(parent, version, "bin");
    }
  }
  const configured = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" });
  if (configured.status === 0) yield configured.stdout.trim();
}

function majorOf(folder: string): number {
  if (!["initdb", "postgres"].every((program) => existsSync(join(folder, program)))) return NaN;
  const { stdout } = spawnSync(join(folder, "postgres"), ["--version"], { encoding: "utf8" });
  return Number(/\(PostgreSQL\) (\d+)/.exec(stdout)?.[1]);
}

async function installFromCondaForge(
  home: string,
  major: number,
  log: Log,
): Promise<string | undefined> {
  const conda = ["micromamba", "mamba", "conda"].find(
    (program) => spawnSync(program, ["--version"]).status === 0,
  );
  if (!conda) return undefined;
  const prefix = join(home, `postgresql-${major}`);
  log(`Installing conda-forge's PostgreSQL ${major} into ${prefix} with ${conda}.`);
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await promisify(execFile)(conda, [
    "create",
    "--yes",
    "--prefix",
    prefix,
    ...channel,
    `postgresql=${major}`,
  ]).catch((cause: Error) => {
    const message = `${cause.message.trim()}\nInstall it yourself: \`${installCommand(major)}\`.`;
    throw new FolkscopeError("UNAVAILABLE", message, { cause });
  });
  return join(prefix, "bin");
}

function installCommand(major: number | undefined): string {
  if (process.platform === "darwin") return `brew install postgresql@${major ?? NEWEST_MAJOR}`;
  if (existsSync("/etc/fedora-release")) return "sudo dnf install postgresql-server";
  return `sudo apt-get install postgresql${major === undefined ? "" : `-${major}`}`;
}

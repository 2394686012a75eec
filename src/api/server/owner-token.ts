import { randomBytes } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FolkscopeError } from "../../basics/errors.ts";

const GROUP_AND_OTHERS = 0o077;

/** The token in Folkscope's home, which the first start makes. Only its owner can read the file. */
export function ownerTokenIn(home: string): string {
  const path = join(home, "token");
  try {
    if (!statSync(path, { throwIfNoEntry: false })) writeNewToken(home, path);
    requirePrivate(path);
    return readFileSync(path, "utf8").trim();
  } catch (cause) {
    throw new FolkscopeError(
      "UNAVAILABLE",
      `The owner's token cannot be kept in ${path}: ${(cause as Error).message}. ` +
        "Delete that file, choose another FOLKSCOPE_HOME, or set FOLKSCOPE_OWNER_TOKEN.",
      { cause },
    );
  }
}

/** Linking a draft is atomic and never replaces a file, so two servers that start at once get one token. */
function writeNewToken(home: string, path: string): void {
  const draft = `${path}.${randomBytes(8).toString("hex")}`;
  mkdirSync(home, { recursive: true });
  writeFileSync(draft, `${randomBytes(24).toString("hex")}\n`, { mode: 0o600, flag: "wx" });
  try {
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft);
  }
}

/** Windows has no such owners and modes. There the user's profile folder keeps the file private. */
function requirePrivate(path: string): void {
  const { uid, mode } = statSync(path);
  if (process.getuid && (uid !== process.getuid() || mode & GROUP_AND_OTHERS))
    throw new Error("other users can read it");
}

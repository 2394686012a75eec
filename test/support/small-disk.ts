import { execFileSync, spawnSync } from "node:child_process";
import {
  closeSync,
  mkdtempSync,
  openSync,
  rmdirSync,
  rmSync,
  statfsSync,
  writeSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEGABYTE = 2 ** 20;

/** A file system of the test's own, removed after it. Where this user may not mount, it is skipped. */
export function smallDisk({ skip, onTestFinished }, megabytes) {
  const path = mkdtempSync(join(tmpdir(), "folkscope-disk-"));
  if (spawnSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", path]).status !== 0) {
    rmdirSync(path);
    skip("This user may not mount a tmpfs.");
  }
  onTestFinished(() => {
    execFileSync("umount", ["--lazy", path]);
    rmdirSync(path);
  });
  const ballast = join(path, "ballast");
  return {
    path,
    fill(spareMegabytes = 0) {
      const { bavail, bsize } = statfsSync(path);
      const file = openSync(ballast, "a");
      writeSync(file, Buffer.alloc(bavail * bsize - spareMegabytes * MEGABYTE));
      closeSync(file);
    },
    makeRoom: () => rmSync(ballast),
  };
}

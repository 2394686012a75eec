import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

/** For compiled code and the heap, which do not grow with the data. */
const FIXED_MEGABYTES = 6;

test.runIf(process.platform === "linux")(
  "the estimates for splitting, ranking and indexing pages cover the peaks of a real process",
  async () => {
    const args = ["--expose-gc", "--max-semi-space-size=1", "test/support/measure-tasks.js"];
    // Freed arrays then go back to the system, so that the next task cannot grow unseen into them.
    const env = { ...process.env, MALLOC_MMAP_THRESHOLD_: "65536" };
    const { stdout } = await promisify(execFile)(process.execPath, args, { env });
    const peaks = Object.entries(JSON.parse(stdout));
    expect(peaks).toHaveLength(7);
    for (const [task, { real, estimate }] of peaks) {
      expect.soft(real, task).toBeLessThan(1.1 * estimate + FIXED_MEGABYTES);
      // Several are upper bounds, which allow for data with far more distinct pages or tags.
      expect.soft(estimate, task).toBeLessThan(5 * (real + FIXED_MEGABYTES));
    }
  },
);

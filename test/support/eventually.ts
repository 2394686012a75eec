import { expect } from "vitest";

/** For what another process does in its own time. The limit only keeps a failure from hanging. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 50 });

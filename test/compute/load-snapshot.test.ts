import { afterAll, expect, test } from "vitest";
import { loadSnapshot, loadSnapshotTask } from "../../dist/compute/tasks/load-snapshot.js";
import { Workers } from "../../dist/compute/workers.js";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { findDataset } from "../../src/store/datasets.ts";
import { writeDataset } from "../../src/store/write-dataset.ts";
import { useDatabase } from "../support/database.ts";

const store = useDatabase();
const workers = new Workers(1, Infinity);
afterAll(() => workers.close());

const onThread = (connection, dataset) =>
  workers.run(loadSnapshotTask, { connection, dataset }, { signal: new AbortController().signal });

test("a thread loads the same snapshot as the event loop does", async () => {
  const { database } = store;
  const posts = Array.from(simulatePosts(POST_PRESETS.demo), (post) => ({ kind: "post", ...post }));
  await writeDataset(database, "demo", {}, (writer) => writer.write(posts));
  const dataset = await findDataset(database.pool, "demo");
  const snapshot = await onThread(database.connection, dataset);
  expect(snapshot.data.posts.user).toHaveLength(3000);
  expect(snapshot).toEqual(await loadSnapshot(database.pool, dataset));
});

test("a database that is down is reported as such from the thread", () =>
  expect(onThread({ host: import.meta.dirname }, { name: "demo" })).rejects.toMatchObject({
    code: "UNAVAILABLE",
  }));

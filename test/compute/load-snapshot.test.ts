import { afterAll, expect, test } from "vitest";
import {
  loadSnapshot,
  loadSnapshotTask,
  reviseTask,
} from "../../dist/compute/tasks/load-snapshot.js";
import { Workers } from "../../dist/compute/workers.js";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { Folksonomy } from "../../src/folksonomy/folksonomy.ts";
import { onlyAppends } from "../../src/folksonomy/revise.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { findDataset } from "../../src/store/datasets.ts";
import { writeDataset } from "../../src/store/writing/write-dataset.ts";
import { useDatabase } from "../support/database.ts";
import { namedPosts } from "../support/posts.ts";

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

test("a snapshot holds long texts whole, among short ones", async () => {
  const { database } = store;
  const descriptions = Array.from({ length: 600 }, (_, post) =>
    `text ${post}.`.repeat(post % 280 === 1 ? 9000 : 1),
  );
  const posts = descriptions.map((description, post) => ({
    kind: "post",
    user: "ann",
    resource: `r${post}`,
    tags: ["a"],
    description,
  }));
  await writeDataset(database, "long", {}, (writer) => writer.write(posts));
  const { data } = await loadSnapshot(database.pool, await findDataset(database.pool, "long"));
  const loaded = new Folksonomy(data);
  const textOf = ({ resource }) => loaded.postTextOf(0, loaded.resources.idOf(resource));
  expect(posts.map((post) => textOf(post).description)).toEqual(descriptions);
});

test("a database that is down is reported as such from the thread", () =>
  expect(onThread({ host: import.meta.dirname }, { name: "demo" })).rejects.toMatchObject({
    code: "UNAVAILABLE",
  }));

test("an edit, which does more than append, can be made on a thread", async () => {
  const earlier = buildFolksonomy([{ user: "ann", resource: "r", tags: ["a", "b"], time: 1 }]);
  const saved = [{ user: 0, resource: 0, time: 1, tags: [1], assignedAt: [1] }];
  const revision = { vocabulary: earlier.data.vocabulary, deleted: [], saved };
  expect(onlyAppends(earlier, revision)).toBe(false);
  const caller = { signal: new AbortController().signal };
  const later = await workers.run(reviseTask, { data: earlier.data, revision }, caller);
  expect(namedPosts(new Folksonomy(later))).toMatchObject([{ tags: ["b"] }]);
  expect(namedPosts(earlier)).toMatchObject([{ tags: ["a", "b"] }]);
});

import { expect, test } from "vitest";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const STATISTICS = `{ dataset(name: "notes") { statistics { users resources tags posts assignments } } }`;

test("statistics count what has posts, and follow another process's writes", async () => {
  await folkscope.write("notes", [
    { user: "ann", resource: "r1", tags: ["a", "b"], time: 1 },
    { kind: "resource", key: "untagged", title: "Untagged" },
  ]);
  expect((await folkscope.query(STATISTICS)).dataset.statistics).toEqual({
    users: 1,
    resources: 1,
    tags: 2,
    posts: 1,
    assignments: 2,
  });
  await folkscope.write("notes", [{ user: "bob", resource: "r1", tags: ["a"], time: 2 }]);
  expect((await folkscope.query(STATISTICS)).dataset.statistics).toEqual({
    users: 2,
    resources: 1,
    tags: 2,
    posts: 2,
    assignments: 3,
  });
});

test("the command line answers as the server does", async () => {
  await folkscope.write("other", []);
  const query = `{ datasets { name createdAt } dataset(name: "missing") { name } }`;
  const { status, stdout } = await folkscope.run(["query", query]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual(await folkscope.request(query));
  expect(JSON.parse(stdout).data).toMatchObject({
    datasets: expect.arrayContaining([expect.objectContaining({ name: "other" })]),
    dataset: null,
  });
});

test("a bad query fails the command, with the cause on standard error", async () => {
  const { status, stderr } = await folkscope.run(["query", "{ datasets { nmae } }"]);
  expect(status).toBe(1);
  expect(stderr).toContain('Did you mean "name"?');
});

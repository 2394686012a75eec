import { expect, test } from "vitest";
import { changeDataset } from "../../src/store/change-dataset.ts";
import { prismaIn } from "../../src/store/prisma.ts";
import { writeDataset } from "../../src/store/writing/write-dataset.ts";
import { useDatabase } from "../support/database.ts";

const store = useDatabase();

/** Both data sets have the same ids, so a relation that forgot its data set would show. */
const write = (name) =>
  writeDataset(store.database, name, {}, (writer) => {
    const [user, resource, tag] = ["user", "resource", "tag"].map((kind) => `${name} ${kind}`);
    return writer.write([
      { kind: "post", user, resource, tags: [tag], time: 1, title: `${name} title` },
      {
        kind: "request",
        user,
        referer: { type: "USER_TAG", user, tag },
        target: { type: "RESOURCE", resource },
      },
    ]);
  });

test("the generated client reads all six entities with their relations", async () => {
  await write("other");
  await write("a");
  const prisma = await store.database.prisma();
  const where = { dataset: { name: "a" } };
  const [user, tag, resource] = [{ name: "a user" }, { name: "a tag" }, { key: "a resource" }];
  const post = { title: "a title", postedAt: new Date(1000) };
  const [from, to] = [{ type: "USER_TAG" }, { type: "RESOURCE" }];

  expect(
    await prisma.user.findMany({ where, include: { posts: true, pages: true, requests: true } }),
  ).toMatchObject([{ ...user, posts: [post], pages: [from], requests: [{ refererKind: "page" }] }]);
  expect(
    await prisma.tag.findMany({
      where,
      include: { assignments: { include: { post: true } }, pages: true },
    }),
  ).toMatchObject([{ ...tag, assignments: [{ post }], pages: [from] }]);
  expect(
    await prisma.resource.findMany({ where, include: { posts: true, pages: true } }),
  ).toMatchObject([{ ...resource, posts: [post], pages: [to] }]);
  expect(
    await prisma.post.findMany({
      where,
      include: { user: true, resource: true, assignments: { include: { tag: true } } },
    }),
  ).toMatchObject([{ ...post, user, resource, assignments: [{ tag }] }]);
  expect(
    await prisma.page.findMany({
      where,
      orderBy: { id: "asc" },
      include: { user: true, tag: true, resource: true, requestsFrom: true, requestsTo: true },
    }),
  ).toMatchObject([
    { ...from, user, tag, resource: null, requestsFrom: [{ id: 0 }], requestsTo: [] },
    { ...to, user: null, tag: null, resource, requestsFrom: [], requestsTo: [{ id: 0 }] },
  ]);
  expect(
    await prisma.request.findMany({ where, include: { user: true, referer: true, target: true } }),
  ).toMatchObject([{ user, referer: from, target: to }]);
});

test("what Prisma writes inside a change is undone with it, even from a transaction of its own", async () => {
  await write("undone");
  const where = { dataset: { name: "undone" } };
  const change = changeDataset(store.database, "undone", "existing", async ({ client }) => {
    const prisma = await prismaIn(client);
    await prisma.$transaction([prisma.tag.updateMany({ where, data: { name: "changed" } })]);
    throw new Error(`It is ${(await prisma.tag.findFirstOrThrow({ where })).name}.`);
  });
  await expect(change).rejects.toThrow("It is changed.");
  expect(await (await store.database.prisma()).tag.findMany({ where })).toMatchObject([
    { name: "undone tag" },
  ]);
});

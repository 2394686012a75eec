import fc from "fast-check";
import { expect, test } from "vitest";
import { Folksonomy } from "../../../src/folksonomy/folksonomy.ts";
import { findDataset } from "../../../src/store/datasets.ts";
import { loadFolksonomy } from "../../../src/store/loading/load-folksonomy.ts";
import { loadRevision } from "../../../src/store/loading/load-revision.ts";
import { revise } from "../../../src/folksonomy/revise.ts";
import { contentsOf } from "../../support/contents.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { Model } from "./model.ts";
import { mutate } from "./mutate.ts";

const folkscope = useFolkscope();

const name = (prefix, count) => fc.nat(count - 1).map((number) => `${prefix}${number}`);
const [user, resource, tag] = [name("u", 3), name("r", 4), name("t", 5)];
const time = fc.nat(5).map((day) => `2020-01-0${day + 1}T00:00:00.25Z`);
const tags = fc.array(tag, { minLength: 1, maxLength: 3 });
const path = fc
  .tuple(user, tag, resource, fc.nat(5))
  .map(
    ([u, t, r, type]) =>
      [`/user/${u}`, `/user/${u}/${t}`, `/tag/${t}`, `/url/${r}`, `/bibtex/${r}/${u}`, "/x"][type],
  );
const post = fc.record({
  user,
  resource,
  tags,
  postedAt: time,
  title: fc.constantFrom(null, null, "A", "Größer", ""),
});
const request = fc.record({
  user: fc.option(user),
  requestedAt: time,
  referer: path,
  target: path,
});
const attribute = fc.record({
  name: fc.constantFrom("age", "job"),
  value: fc.constantFrom("x", "y", null),
});

const step = (weight, field, fields) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(field), fc.record(fields)),
});
const anyStep = fc.oneof(
  step(8, "savePosts", {
    posts: fc.uniqueArray(post, { maxLength: 3, selector: (one) => one.user + one.resource }),
  }),
  step(1, "editResource", { resource, title: fc.constantFrom("Catalogue", "") }),
  step(4, "deletePost", { user, resource }),
  step(3, "recordRequests", { requests: fc.array(request, { maxLength: 4 }) }),
  step(1, "setUserAttributes", {
    user,
    attributes: fc.tuple(attribute),
    isSpammer: fc.option(fc.boolean()),
  }),
  step(1, "renameTag", { from: tag, to: tag }),
  step(2, "mergeTags", { tags, into: tag }),
  step(1, "eraseUser", { user }),
);

/** All that a computation can see of a snapshot. */
function seen(folksonomy: Folksonomy) {
  const { users, tags, resources, posts, data } = folksonomy;
  const each = (names, describe) =>
    Array.from({ length: names.size }, (_, id) => [
      names.nameOf(id),
      names.idOf(names.nameOf(id)),
      describe(id),
    ]);
  const columns = [
    posts.user,
    posts.resource,
    posts.time,
    posts.tags.offsets,
    posts.tags.values,
    posts.assignedAt,
  ];
  return {
    columns: columns.map((column) => [...column]),
    users: each(users, (id) => [...folksonomy.postsOfUser(id)]),
    tags: each(tags, (id) => folksonomy.tagCounts[id]),
    resources: each(resources, (id) => [
      [...folksonomy.postsOfResource(id)],
      folksonomy.titleOf(id),
    ]),
    postTexts: Array.from(posts.user, (user, post) =>
      folksonomy.postTextOf(user, posts.resource[post]),
    ),
    isPublication: [...data.vocabulary.isPublication],
    latestTime: folksonomy.latestTime,
  };
}

test("after any mutations the store equals a simple model, and a revised snapshot a loaded one", async () => {
  const { pool } = folkscope.store.database;
  let [runs, revisions] = [0, 0];
  const steps = fc.array(fc.tuple(anyStep, fc.boolean()), {
    minLength: 10,
    maxLength: 30,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(steps, async (sequence) => {
      const name = `sequence ${runs++}`;
      await folkscope.query(`mutation { createDataset(name: "${name}") { name } }`);
      const model = new Model();
      let snapshot = {
        version: 0,
        folksonomy: await loadFolksonomy(pool, await findDataset(pool, name)),
      };
      for (const [[field, variables], isRead] of sequence) {
        const failure = await mutate(folkscope, name, field, variables).then(
          () => undefined,
          (error) => error.code,
        );
        expect(failure).toBe(model[field](variables));
        if (!isRead) continue;
        expect(await contentsOf(folkscope, name)).toEqual(model.contents());

        const dataset = await findDataset(pool, name);
        const loaded = await loadFolksonomy(pool, dataset);
        const isRevisable = snapshot.version >= dataset.revisableFrom;
        const folksonomy = isRevisable
          ? revise(
              snapshot.folksonomy,
              await loadRevision(pool, dataset, snapshot.folksonomy, snapshot.version),
            )
          : loaded;
        expect(seen(folksonomy)).toEqual(seen(loaded));
        revisions += Number(isRevisable);
        snapshot = { version: dataset.version, folksonomy };
      }
    }),
    { numRuns: 25 },
  );
  expect(revisions).toBeGreaterThan(100);
});

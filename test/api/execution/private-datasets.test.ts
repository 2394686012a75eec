import { beforeAll, expect, test } from "vitest";
import { onDatabase } from "../../support/database.ts";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { WAITING } from "../../support/interrupt.ts";
import { holding, TOKENS, WITH_TOKENS } from "../../support/tokens.ts";

const folkscope = useFolkscope(WITH_TOKENS);
const ask = (token, query) => folkscope.request(query, {}, holding(token));
const codeOf = async (token, query) => (await ask(token, query)).errors?.[0].extensions.code;

const BOOKMARKS = `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<DL><DT><A HREF="https://example.org/open" ADD_DATE="1500000000" PRIVATE="0" TAGS="a">Open</A>
<DT><A HREF="https://example.org/secret" ADD_DATE="1500000001" PRIVATE="1" TAGS="b">Secret</A></DL>`;

const importBookmarks = (dataset, includePrivate) =>
  folkscope.query(
    `mutation ($files: [Upload!]!) { importFiles(dataset: "${dataset}", files: $files, options: { includePrivate: ${includePrivate} }) { simulated } }`,
    { files: [{ name: "bookmarks.html", text: BOOKMARKS }] },
  );

beforeAll(async () => {
  await importBookmarks("open", false);
  await importBookmarks("mine", true);
  await folkscope.query(`mutation { deriveDataset(dataset: "mine", name: "copy") { name } }`);
});

test.each(["mine", "copy"])(
  "only a token for research finds %s, by name, in the list or by an id",
  async (name) => {
    const posts = `{ dataset(name: "${name}") { isPrivate posts { nodes { id resource { id } } } } }`;
    const { dataset } = (await ask(TOKENS.RESEARCH, posts)).data;
    expect([dataset.isPrivate, dataset.posts.nodes.length]).toEqual([true, 2]);
    const { id, resource } = dataset.posts.nodes[1];
    for (const token of [TOKENS.READ, TOKENS.WRITE]) {
      expect(await ask(token, posts)).toEqual({ data: { dataset: null } });
      expect(
        await ask(
          token,
          `{ datasets { name } node(id: "${id}") { id } nodes(ids: ["${resource.id}"]) { id } }`,
        ),
      ).toEqual({
        data: { datasets: [{ name: "open" }], node: null, nodes: [null] },
      });
    }
  },
);

test("a token that only writes cannot read one through a mutation or a job", async () => {
  const save = `mutation { savePost(dataset: "mine", post: { user: "me", resource: "r", tags: ["c"] }) { user { postCount } } }`;
  expect(await codeOf(TOKENS.WRITE, save)).toBe("FORBIDDEN");
  expect(
    await codeOf(TOKENS.WRITE, `mutation { deriveDataset(dataset: "mine", name: "out") { name } }`),
  ).toBe("FORBIDDEN");
  const { id } = (
    await ask(TOKENS.WRITE, `mutation { startJob(query: ${JSON.stringify(save)}) { id } }`)
  ).data.startJob;
  await eventually(
    async () => (await ask(TOKENS.WRITE, `{ job(id: "${id}") { response } }`)).data.job.response,
  ).toMatchObject({ data: null, errors: [{ extensions: { code: "FORBIDDEN" } }] });
  expect(
    (await folkscope.query(`{ dataset(name: "mine") { statistics { posts } } }`)).dataset.statistics
      .posts,
  ).toBe(2);
});

test("a read is refused if its data set becomes private while it runs", async () => {
  const importer = await folkscope.store.database.pool.connect();
  await importer.query("BEGIN; LOCK posts");
  const read = ask(
    TOKENS.READ,
    `{ dataset(name: "open") { posts { nodes { resource { key } } } } }`,
  );
  await eventually(() => onDatabase(folkscope.store.url, `SELECT ${WAITING}`)).toHaveLength(1);
  await importer
    .query("UPDATE datasets SET is_private = true; COMMIT")
    .finally(() => importer.release());
  const { data, errors } = await read;
  expect([data, errors[0].extensions.code]).toEqual([null, "FORBIDDEN"]);
});

import { expect, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";

const folkscope = useFolkscope();
const POSTS = Array.from({ length: 40 }, (_, post) => ({
  user: `u${post}`,
  resource: `r${post}`,
  tags: [`t${post}`],
  time: post,
}));

test.each([
  ["merge", (n) => `mergeTags(dataset: "merge", tags: ["t${n}"], into: "t0") { name }`],
  ["erasure", (n) => `eraseUser(dataset: "erasure", user: "u${n}") { posts }`],
])("a read that meets a %s answers", async (name, write) => {
  await folkscope.write(name, POSTS);
  // The fields that are not in a snapshot are read by later statements than the posts.
  const read = `{ dataset(name: "${name}") { posts(first: 100) { nodes {
    user { isSpammer posts { nodes { resource { url posts { nodes { user { attributes { name } } tags { name } } } } } } } } } } }`;
  let isWriting = true;
  const keepReading = async () => {
    const errors = [];
    while (isWriting) errors.push(...((await folkscope.request(read)).errors ?? []));
    return errors;
  };
  const readers = Promise.all(Array.from({ length: 4 }, keepReading));
  for (let n = 1; n < POSTS.length; n++) await folkscope.query(`mutation { ${write(n)} }`);
  isWriting = false;
  expect((await readers).flat()).toEqual([]);
});

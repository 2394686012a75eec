import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** The `Download` of one field of `Export`, such as `posts(prepare: true)`. */
export async function linkTo(folkscope, name, field, options = "format: CSV") {
  const { dataset } = await folkscope.query(
    `query ($name: String!) { dataset(name: $name) {
      export(${options}) { link: ${field} { url fileName mediaType bytes expiresAt } } } }`,
    { name },
  );
  return dataset.export.link;
}

export async function bytesAt({ server }, { url }) {
  const response = await fetch(server.origin + url);
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

export async function textOf(folkscope, name, field, options?) {
  return (await bytesAt(folkscope, await linkTo(folkscope, name, field, options))).toString();
}

export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), "folkscope-export-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** 60,000 assignments in 15,000 posts and about 60 MB of CSV: more than any buffer on the way. */
export function* manyPosts() {
  for (let resource = 0; resource < 10; resource++) {
    yield { kind: "resource", key: `r${resource}`, description: "long ".repeat(200).trim() };
  }
  for (let post = 0; post < 15_000; post++) {
    yield {
      user: `u${Math.floor(post / 10)}`,
      resource: `r${post % 10}`,
      tags: ["a", "b", "c", "d"],
      time: post,
    };
  }
}

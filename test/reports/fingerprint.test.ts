import { describe, expect, it } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { selectPosts } from "../../src/folksonomy/select-posts.ts";
import { fingerprintOf } from "../../src/reports/fingerprint.ts";

const first = { user: "ann", resource: "r1", tags: ["a", "b"], time: 1 };
const second = { user: "bob", resource: "r2", tags: ["c"], time: 2 };
const fingerprint = (...posts) => fingerprintOf(buildFolksonomy(posts));

describe("a fingerprint", () => {
  it("ignores ids, and names that have no posts", () => {
    const earlier = { user: "bob", resource: "r0", tags: ["z", "c", "b"], time: 0 };
    const renumbered = selectPosts(buildFolksonomy([earlier, first, second]), (post) => post > 0);
    expect(fingerprintOf(renumbered)).toBe(fingerprint(first, second));
  });

  it.each([
    { user: "ann" },
    { user: "bo" },
    { resource: "r3" },
    { tags: ["a"] },
    { time: 3 },
    { time: undefined },
    { title: "A title" },
  ])("changes with %j", (change) => {
    expect(fingerprint(first, { ...second, ...change })).not.toBe(fingerprint(first, second));
  });

  it("changes with a post's own text, where its resource shows another's", () => {
    const withTitle = (title) =>
      fingerprint({ ...first, title: "Shown" }, { ...second, resource: "r1", title });
    expect(withTitle("Mine")).not.toBe(withTitle("Other"));
    expect(withTitle("Shown")).toBe(withTitle(undefined));
  });

  it("changes with the order of import, which breaks ties", () => {
    expect(fingerprint(second, first)).not.toBe(fingerprint(first, second));
  });
});

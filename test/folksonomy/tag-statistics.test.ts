import fc from "fast-check";
import { expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { keepPosts } from "../../src/folksonomy/keep-posts.ts";
import { cooccurringTags } from "../../src/folksonomy/related-tags.ts";
import { topTagPairs } from "../../src/folksonomy/tag-pairs.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { namedPosts } from "../support/posts.ts";

test("the top pairs are the start of the ranking of all pairs", () => {
  const settings = fc.record({
    first: fc.nat(10),
    minCount: fc.nat(3),
    rankBy: fc.constantFrom("count", "relatedness"),
  });
  const property = fc.property(anyPosts, settings, (posts, { first, minCount, rankBy }) => {
    const folksonomy = buildFolksonomy(posts);
    const { tags: names } = folksonomy;
    const byName = Array.from({ length: names.size }, (_, tag) => tag).sort((a, b) =>
      names.compare(a, b),
    );
    const all = byName.flatMap((a) =>
      cooccurringTags(folksonomy, a)
        .filter(({ tag, count }) => names.compare(a, tag) < 0 && count >= minCount)
        .sort((left, right) => names.compare(left.tag, right.tag))
        .map(({ tag, count, relatedness }) => ({ tags: [a, tag], count, relatedness })),
    );
    all.sort((left, right) => right[rankBy] - left[rankBy] || right.count - left.count);
    expect(topTagPairs(folksonomy, { first, minCount, rankBy })).toEqual(all.slice(0, first));
  });
  fc.assert(property);
});

test("posts are kept by their user and resource, and unknown ones are passed over", () => {
  const folksonomy = buildFolksonomy([
    { user: "ann", resource: "r1", tags: ["a"] },
    { user: "bob", resource: "r1", tags: ["b"] },
    { user: "ann", resource: "r2", tags: ["c"] },
  ]);
  const kept = keepPosts(folksonomy, {
    user: Int32Array.of(1, 0, 1, 7),
    resource: Int32Array.of(0, 1, 1, 9),
  });
  expect(namedPosts(kept).map(({ tags }) => tags[0])).toEqual(["b", "c"]);
});

import { Random } from "../../dist/basics/random.js";
import { buildFolksonomy } from "../../dist/folksonomy/build-folksonomy.js";
import { forEachCompanion } from "../../dist/folksonomy/cooccurrence.js";
import { VariantFinder } from "../../dist/folksonomy/variants/tag-variants.js";
import { realFolksonomy } from "../../test/support/real-folksonomies.ts";

const FREQUENT_TAGS = 400;
const [MIN_USERS, TAGS_AT_ONCE] = [6, 25];

export async function twins(bench) {
  const rows = [];
  for (const name of ["bibsonomy-core3", "lastfm"]) {
    rows.push({ "data set": name, ...findTwins(await realFolksonomy(name)) });
  }
  bench.report("Tags whose simulated twin is found first", rows);
}

/**
 * Gives half of a frequent tag's users an unrelated name for it, and looks for that twin among the
 * tag's variants. The weights were chosen on the tags of even rank (`parity` 0).
 */
function findTwins(folksonomy, parity = 1) {
  const random = new Random(1 + parity);
  const usersByTag = Array.from(folksonomy.tagCounts, () => new Set());
  folksonomy.posts.user.forEach((user, post) => {
    for (const tag of folksonomy.tagsOf(post)) usersByTag[tag].add(user);
  });
  const chosen = [...usersByTag.keys()]
    .filter((tag) => usersByTag[tag].size >= MIN_USERS)
    .sort((left, right) => folksonomy.tagCounts[right] - folksonomy.tagCounts[left])
    .slice(0, FREQUENT_TAGS)
    .filter((_, rank) => rank % 2 === parity);
  random.shuffle(chosen);

  const found = {
    tags: chosen.length,
    first: 0,
    cosine: 0,
    "first by use alone": 0,
    "cosine by use alone": 0,
  };
  for (let start = 0; start < chosen.length; start += TAGS_AT_ONCE) {
    const renaming = chosen.slice(start, start + TAGS_AT_ONCE).map((tag) => {
      const users = random.shuffle([...usersByTag[tag]]);
      return [tag, new Set(users.slice(0, users.length >> 1))];
    });
    const split = withTwins(folksonomy, new Map(renaming));
    const [finder, nearestByCosine] = [new VariantFinder(split), cooccurrenceSearch(split)];
    for (const [original] of renaming) {
      const tag = split.tags.idOf(folksonomy.tags.nameOf(original));
      const twin = split.tags.idOf(twinName(original));
      const list = finder.variantsOf(tag).sort((left, right) => right.score - left.score);
      found.first += +(list[0]?.variant === twin);
      found["first by use alone"] += +(list.find(({ spelling }) => !spelling)?.variant === twin);
      found.cosine += +(nearestByCosine(tag, []) === twin);
      const speltAlike = list.filter(({ spelling }) => spelling).map(({ variant }) => variant);
      found["cosine by use alone"] += +(nearestByCosine(tag, speltAlike) === twin);
    }
  }
  return found;
}

/** Names whose digits differ are never spelt alike. */
const twinName = (tag) => `twin-${tag}-0000`;

function withTwins(folksonomy, renamingUsers) {
  const { user: users, resource: resources } = folksonomy.posts;
  return buildFolksonomy(
    Array.from(users, (user, post) => ({
      user: String(user),
      resource: String(resources[post]),
      tags: Array.from(folksonomy.tagsOf(post), (tag) =>
        renamingUsers.get(tag)?.has(user) ? twinName(tag) : folksonomy.tags.nameOf(tag),
      ),
    })),
  );
}

/** The tag context similarity of Cattuto et al. (2008): the cosine of co-occurrence counts. */
function cooccurrenceSearch(folksonomy) {
  const lengths = Array.from(folksonomy.tagCounts, (_, tag) => {
    let squares = 0;
    forEachCompanion(folksonomy, tag, (_other, count) => (squares += count ** 2));
    return Math.sqrt(squares);
  });
  const companions = new Map();
  const companionsOf = (tag) => {
    if (!companions.has(tag)) {
      companions.set(tag, []);
      forEachCompanion(folksonomy, tag, (other, count) => companions.get(tag).push([other, count]));
    }
    return companions.get(tag);
  };
  return (tag, passedOver) => {
    const cosines = new Float64Array(lengths.length);
    for (const [shared, count] of companionsOf(tag)) {
      for (const [other, its] of companionsOf(shared))
        cosines[other] += (count * its) / lengths[other];
    }
    for (const other of [tag, ...passedOver]) cosines[other] = 0;
    return cosines.reduce((best, cosine, other) => (cosine > cosines[best] ? other : best), tag);
  };
}

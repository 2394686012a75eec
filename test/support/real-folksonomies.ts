import { readFileSync } from "node:fs";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { normalizeTag } from "../../src/folksonomy/normalize-tag.ts";
import { dataPath } from "./shared-data.ts";

export const REAL_DATA_SETS = ["bibsonomy-core3", "lastfm", "movielens-small"];

const lines = (name, file, encoding = "utf8") =>
  readFileSync(dataPath(name, file), encoding).split(/\r?\n/).filter(Boolean);
const fields = (line) => line.match(/"(?:[^"]|"")*"|[^,]+/g).map(unquote);
const unquote = (text) => (text[0] === '"' ? text.slice(1, -1).replaceAll('""', '"') : text);

const readers = {
  "bibsonomy-core3": (name) =>
    lines(name, "bib_sample.txt").map((line) => {
      const [user, resource, time, tags] = line.slice(1, -1).split('";"');
      return { user, resource, time: Number(time), tags: tags.split(",") };
    }),
  lastfm(name) {
    const table = (file, encoding) =>
      lines(name, file, encoding)
        .slice(1)
        .map((line) => line.split("\t"));
    const tags = new Map(table("tags.dat", "latin1"));
    const titles = new Map(table("artists.dat"));
    return table("user_taggedartists.dat").map(([user, resource, tag, day, month, year]) => {
      const time = Date.UTC(year, month - 1, day) / 1000;
      return { user, resource, time, tags: [tags.get(tag)], title: titles.get(resource) };
    });
  },
  "movielens-small"(name) {
    const titles = new Map(lines(name, "movies.csv").map(fields));
    return lines(name, "tags.csv")
      .slice(1)
      .map(fields)
      .map(([user, resource, tag, time]) => {
        return { user, resource, time: Number(time), tags: [tag], title: titles.get(resource) };
      });
  },
};

const isAutomatic = (tag) => /^(no-tag$|bibtex-import$|sys:|system:)/.test(normalizeTag(tag));

/** One of `REAL_DATA_SETS`, as an import would store it. */
export async function realFolksonomy(name) {
  const posts = readers[name](name)
    .map((post) => ({ ...post, tags: post.tags.filter((tag) => !isAutomatic(tag)) }))
    .filter((post) => post.tags.length > 0);
  return buildFolksonomy(posts);
}

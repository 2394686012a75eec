import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { readRecords } from "./read-records.ts";
import { dataPath } from "./shared-data.ts";

export const REAL_DATA_SETS = ["bibsonomy-core3", "lastfm", "movielens-small"];

/** A public data set's posts, with their resources' titles and descriptions. */
export async function realFolksonomy(name) {
  const { records } = await readRecords(dataPath(name));
  const ofKind = (wanted) => records.filter(({ kind }) => kind === wanted);
  const resources = new Map(ofKind("resource").map((resource) => [resource.key, resource]));
  return buildFolksonomy(
    ofKind("post").map((post) => ({ ...resources.get(post.resource), ...post })),
  );
}

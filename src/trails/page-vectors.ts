import { indexesWhere } from "../basics/indexes-where.ts";
import { multiplyRows } from "../basics/multiply-rows.ts";
import { offsetsOfGroups, rowCount, transpose, type WeightedRows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { countTags } from "../folksonomy/tag-cloud.ts";
import { listingsOf } from "./listings.ts";
import { postsOfPage } from "./page-posts.ts";
import { emptyPages, findPage, NONE, RESOURCE, setPage, TAG, USER } from "./pages.ts";
import type { Page, Pages } from "./pages.ts";

/** Pages' tag clouds or texts as TF-IDF vectors of length 1 or 0. A text's words take the tags' place. */
export interface PageVectors {
  readonly pages: Pages;
  /** The setting that these vectors were made with, for making that of another page. Texts have none. */
  readonly minTagUses?: number;
  /** Indexed by tag. For tag clouds it is ln(m / df). */
  readonly idf: Float64Array;
  readonly byState: WeightedRows;
  /** The same weights from the other side: an inverted index. */
  readonly byTag: WeightedRows;
}

export interface Vector {
  readonly tags: Int32Array;
  readonly weights: Float64Array;
}

export function pageVectors(folksonomy: Folksonomy, pages: Pages, minTagUses: number): PageVectors {
  const stateCount = pages.type.length;
  const { pagesOfPosts, tagsOfPosts } = listingsOf(folksonomy, pages);
  const isInClouds = Uint8Array.from(folksonomy.tagCounts, (uses) => Number(uses >= minTagUses));
  const byState = multiplyRows(transpose(pagesOfPosts, stateCount), tagsOfPosts, isInClouds);

  const offsets = offsetsOfGroups(byState.values, folksonomy.tags.size);
  const idf = shared(Float64Array, folksonomy.tags.size);
  for (let tag = 0; tag < idf.length; tag++) {
    idf[tag] = Math.log(Math.max(1, stateCount / Math.max(1, offsets[tag + 1] - offsets[tag])));
  }
  return { ...unitVectors(pages, byState, idf, offsets), minTagUses };
}

/** Weighs rows of term frequencies, in place. `offsets` says where each tag starts when inverted. */
export function unitVectors(
  pages: Pages,
  byState: WeightedRows,
  idf: Float64Array,
  offsets: Int32Array = offsetsOfGroups(byState.values, idf.length),
): PageVectors {
  for (let state = 0; state < rowCount(byState); state++) weigh(vectorOfState(byState, state), idf);
  return { pages, idf, byState, byTag: invert(byState, offsets) };
}

/** The vector of any page, whether or not it is a state. */
export function vectorOfPage(folksonomy: Folksonomy, vectors: PageVectors, page: Page): Vector {
  const state = findPage(vectors.pages, page);
  if (state !== NONE) return vectorOfState(vectors.byState, state);
  if (vectors.minTagUses === undefined) {
    return { tags: new Int32Array(0), weights: new Float64Array(0) };
  }
  const cloud = countTags(folksonomy, postsOfPage(folksonomy, page), vectors.minTagUses);
  const tags = Int32Array.from(cloud, ({ tag }) => tag);
  return weigh({ tags, weights: Float64Array.from(cloud, ({ count }) => count) }, vectors.idf);
}

export function vectorOfState({ offsets, values, weights }: WeightedRows, state: number): Vector {
  const [start, end] = [offsets[state], offsets[state + 1]];
  return { tags: values.subarray(start, end), weights: weights.subarray(start, end) };
}

/** With no transitions there are no states, so the pages of all users, tags and resources are used. */
export function standInPages(folksonomy: Folksonomy): Pages {
  const { users, resources, posts, tagCounts } = folksonomy;
  const idsIn = (column: Int32Array, idCount: number): Int32Array => {
    const offsets = offsetsOfGroups(column, idCount);
    return indexesWhere(idCount, (id) => offsets[id + 1] > offsets[id]);
  };
  const owners = idsIn(posts.user, users.size);
  const usedTags = indexesWhere(tagCounts.length, (tag) => tagCounts[tag] > 0);
  const posted = idsIn(posts.resource, resources.size);
  const pages = emptyPages(owners.length + usedTags.length + posted.length);
  let next = 0;
  for (const owner of owners) setPage(pages, next++, { type: USER, owner, subject: NONE });
  for (const subject of usedTags) setPage(pages, next++, { type: TAG, owner: NONE, subject });
  for (const subject of posted) setPage(pages, next++, { type: RESOURCE, owner: NONE, subject });
  return pages;
}

/** Turns counts into count × idf, scaled to length 1, in place. */
function weigh(vector: Vector, idf: Float64Array): Vector {
  const { tags, weights } = vector;
  let squares = 0;
  for (let entry = 0; entry < tags.length; entry++) {
    weights[entry] *= idf[tags[entry]];
    squares += weights[entry] * weights[entry];
  }
  const length = Math.sqrt(squares) || 1;
  for (let entry = 0; entry < tags.length; entry++) weights[entry] /= length;
  return vector;
}

function invert(byState: WeightedRows, offsets: Int32Array): WeightedRows {
  const values = shared(Int32Array, byState.values.length);
  const weights = shared(Float64Array, byState.values.length);
  const next = offsets.slice();
  for (let state = 0, entry = 0; state < rowCount(byState); state++) {
    for (; entry < byState.offsets[state + 1]; entry++) {
      const place = next[byState.values[entry]]++;
      values[place] = state;
      weights[place] = byState.weights[entry];
    }
  }
  return { offsets, values, weights };
}

import { LRUCache } from "lru-cache";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { SpreadVector } from "./cosines.ts";
import { NearestStates } from "./nearest-states.ts";
import { vectorOfPage, type PageVectors } from "./page-vectors.ts";
import { findPage, pageAt, PageNames, type Page } from "./pages.ts";

export interface SimilarPage {
  readonly page: Page;
  readonly similarity: number;
}

export interface SharedTag {
  readonly tag: number;
  /** The product of its weights in the two vectors. */
  readonly contribution: number;
}

/** Cosines are rounded to this, so that the order of a sum cannot decide a tie or exceed 1. */
const PRECISION = 1e12;

/** The most pages in all cached lists together, which is about 5 MB. */
const MAX_KEPT_PAGES = 40_000;

/** TF-IDF cosines between any pages, and the states most similar to a page. */
export class PageSimilarity {
  private readonly folksonomy: Folksonomy;
  private readonly vectors: PageVectors;
  private readonly query: SpreadVector;
  private readonly nearest: NearestStates;
  /** Lists are cached, since the pages that are asked for most have the largest clouds and take longest. */
  private readonly lists = new LRUCache<string, readonly SimilarPage[]>({
    maxSize: MAX_KEPT_PAGES,
    sizeCalculation: (list) => list.length + 1,
  });

  constructor(folksonomy: Folksonomy, vectors: PageVectors) {
    this.folksonomy = folksonomy;
    this.vectors = vectors;
    this.query = new SpreadVector(vectors.idf.length);
    this.nearest = new NearestStates(vectors);
  }

  between(page: Page, other: Page): number {
    return rounded(
      this.products(page, other).reduce((sum, { contribution }) => sum + contribution, 0),
    );
  }

  /** The terms of the cosine, the greatest first. */
  sharedTags(page: Page, other: Page): SharedTag[] {
    return this.products(page, other).sort(
      (left, right) =>
        right.contribution - left.contribution || this.folksonomy.tags.compare(left.tag, right.tag),
    );
  }

  /** Exactly the `count` most similar other states, among those that are similar at all. */
  mostSimilar(page: Page, count: number): readonly SimilarPage[] {
    const key = `${page.type} ${page.owner} ${page.subject} ${count}`;
    const list = this.lists.get(key) ?? this.search(page, count);
    this.lists.set(key, list);
    return list;
  }

  private search(page: Page, count: number): SimilarPage[] {
    const { pages } = this.vectors;
    const vector = vectorOfPage(this.folksonomy, this.vectors, page);
    const self = findPage(pages, page);
    const names = new PageNames(this.folksonomy, pages);
    return this.nearest
      .find(vector, count + 1, 1 / PRECISION)
      .filter(({ state }) => state !== self)
      .map(({ state, cosine }) => ({ page: pageAt(pages, state), similarity: rounded(cosine) }))
      .sort(
        (left, right) => right.similarity - left.similarity || names.compare(left.page, right.page),
      )
      .slice(0, count);
  }

  private products(page: Page, other: Page): SharedTag[] {
    const { byTag } = this.query.hold(vectorOfPage(this.folksonomy, this.vectors, page));
    const { tags, weights } = vectorOfPage(this.folksonomy, this.vectors, other);
    const shared: SharedTag[] = [];
    tags.forEach((tag, entry) => {
      if (byTag[tag] > 0) shared.push({ tag, contribution: byTag[tag] * weights[entry] });
    });
    return shared;
  }
}

function rounded(cosine: number): number {
  return Math.round(cosine * PRECISION) / PRECISION;
}

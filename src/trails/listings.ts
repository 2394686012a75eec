import { ColumnBuilder } from "../basics/column-builder.ts";
import { pick, pickRows } from "../basics/pick.ts";
import { reusable } from "../basics/reusable.ts";
import { groupPositions, row, rowCount, type Rows } from "../basics/rows.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { isAboutResource, isAboutTag, NONE, USER, type Pages } from "./pages.ts";

/** The posts, numbered anew user by user, so that those of most pages lie together in memory. */
export interface Listings {
  readonly tagsOfPosts: Rows;
  /** For each post, the pages that list it. */
  readonly pagesOfPosts: Rows;
}

/** Finds the pages that list each post. Going user by user is far faster than going page by page. */
export function listingsOf(folksonomy: Folksonomy, pages: Pages): Listings {
  const { posts, users } = folksonomy;
  const postsByUser = groupPositions(posts.user, users.size);
  const tagsOfPosts = pickRows(posts.tags, postsByUser.values);
  const resources = pick(posts.resource, postsByUser.values);
  const pagesByOwner = groupPositions(
    pages.owner.map((owner) => owner - NONE),
    users.size - NONE,
  );
  const [ownerless, own] = [new PageFinder(folksonomy, pages), new PageFinder(folksonomy, pages)];
  ownerless.hold(row(pagesByOwner, 0));

  const offsets = new Int32Array(folksonomy.postCount + 1);
  const listings = new ColumnBuilder(Int32Array);
  const list = (page: number): void => {
    if (page !== NONE) listings.push(page);
  };
  for (let owner = 0; owner < users.size; owner++) {
    own.hold(row(pagesByOwner, owner - NONE));
    const [first, end] = [postsByUser.offsets[owner], postsByUser.offsets[owner + 1]];
    const firstEntry = tagsOfPosts.offsets[first];
    const tags = tagsOfPosts.values.subarray(firstEntry, tagsOfPosts.offsets[end]);
    const mine = own.find(resources.subarray(first, end), tags);
    const common = ownerless.find(resources.subarray(first, end), tags);
    for (let post = first, entry = 0; post < end; offsets[++post] = listings.length) {
      list(own.userPage);
      list(mine.ofResources[post - first]);
      list(common.ofResources[post - first]);
      for (; firstEntry + entry < tagsOfPosts.offsets[post + 1]; entry++) {
        list(mine.ofTags[entry]);
        list(common.ofTags[entry]);
      }
    }
  }
  return { tagsOfPosts, pagesOfPosts: { offsets, values: listings.view() } };
}

/** For each page: 1 if its tag cloud has a tag. */
export function hasTagCloud(folksonomy: Folksonomy, pages: Pages, minTagUses: number): Uint8Array {
  const hasCloud = new Uint8Array(pages.type.length);
  if (hasCloud.length === 0) return hasCloud;
  const { tagsOfPosts, pagesOfPosts } = listingsOf(folksonomy, pages);
  const uses = pick(folksonomy.tagCounts, tagsOfPosts.values);
  for (let post = 0, entry = 0, listing = 0; post < rowCount(tagsOfPosts); post++) {
    let hasTag = 0;
    for (; entry < tagsOfPosts.offsets[post + 1]; entry++)
      hasTag |= Number(uses[entry] >= minTagUses);
    for (; listing < pagesOfPosts.offsets[post + 1]; listing++) {
      hasCloud[pagesOfPosts.values[listing]] |= hasTag;
    }
  }
  return hasCloud;
}

/** One owner's pages by their subject. */
class PageFinder {
  userPage: number = NONE;
  private readonly byTag: Int32Array;
  private readonly byResource: Int32Array;
  private readonly pages: Pages;
  private readonly forResources = reusable(Int32Array);
  private readonly forTags = reusable(Int32Array);
  private held: Int32Array = new Int32Array(0);

  constructor(folksonomy: Folksonomy, pages: Pages) {
    this.byTag = new Int32Array(folksonomy.tags.size).fill(NONE);
    this.byResource = new Int32Array(folksonomy.resources.size).fill(NONE);
    this.pages = pages;
  }

  hold(pages: Int32Array): void {
    for (const page of this.held) this.file(page, NONE);
    for (const page of pages) this.file(page, page);
    this.held = pages;
  }

  /** The page of each resource and tag, or `NONE`. The arrays are valid until the next call. */
  find(resources: Int32Array, tags: Int32Array): Record<"ofResources" | "ofTags", Int32Array> {
    return {
      ofResources: pick(this.byResource, resources, this.forResources(resources.length)),
      ofTags: pick(this.byTag, tags, this.forTags(tags.length)),
    };
  }

  private file(page: number, value: number): void {
    const type = this.pages.type[page];
    if (type === USER) this.userPage = value;
    else if (isAboutTag(type)) this.byTag[this.pages.subject[page]] = value;
    else if (isAboutResource(type)) this.byResource[this.pages.subject[page]] = value;
  }
}

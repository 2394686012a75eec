import { groupPositions, row, type Rows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import { postsByTag } from "../folksonomy/derived.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { NONE, RESOURCE, RESOURCE_USER, TAG, USER, USER_TAG } from "./pages.ts";
import { isAboutResource, isAboutTag, type Page, type Pages } from "./pages.ts";

/** The posts that one page lists. */
export function postsOfPage(folksonomy: Folksonomy, { type, owner, subject }: Page): Int32Array {
  switch (type) {
    case USER:
      return folksonomy.postsOfUser(owner);
    case USER_TAG:
      return folksonomy.postsOfUser(owner).filter((post) => {
        return folksonomy.tagsOf(post).includes(subject);
      });
    case TAG:
      return row(postsByTag(folksonomy), subject);
    case RESOURCE:
      return folksonomy.postsOfResource(subject);
    case RESOURCE_USER:
      return folksonomy.postsOfResource(subject).filter((post) => {
        return folksonomy.posts.user[post] === owner;
      });
    default:
      return new Int32Array(0);
  }
}

/** For each post, which of these pages list it. Far faster than asking page by page. */
export function pagesOfPosts(folksonomy: Folksonomy, pages: Pages): Rows {
  const offsets = shared(Int32Array, folksonomy.postCount + 1);
  forEachListing(folksonomy, pages, (post) => offsets[post + 1]++);
  for (let post = 0; post < folksonomy.postCount; post++) offsets[post + 1] += offsets[post];
  const values = shared(Int32Array, offsets[folksonomy.postCount]);
  const next = offsets.slice();
  forEachListing(folksonomy, pages, (post, page) => (values[next[post]++] = page));
  return { offsets, values };
}

/** By page: 1 if its tag cloud has a tag. */
export function hasTagCloud(folksonomy: Folksonomy, pages: Pages, minTagUses: number): Uint8Array {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const hasCloud = new Uint8Array(pages.type.length);
  forEachListing(folksonomy, pages, (post, page) => {
    for (let entry = offsets[post]; hasCloud[page] === 0 && entry < offsets[post + 1]; entry++) {
      if (folksonomy.tagCounts[tags[entry]] >= minTagUses) hasCloud[page] = 1;
    }
  });
  return hasCloud;
}

/** Goes through the posts user by user, with that user's pages and the ownerless ones at hand. */
function forEachListing(
  folksonomy: Folksonomy,
  pages: Pages,
  visit: (post: number, page: number) => unknown,
): void {
  if (pages.type.length === 0) return;
  const { user, resource, tags } = folksonomy.posts;
  const postsByUser = groupPositions(user, folksonomy.users.size);
  const pagesByOwner = groupPositions(
    pages.owner.map((owner) => owner - NONE),
    folksonomy.users.size - NONE,
  );
  const [ownerless, own] = [new PageFinder(folksonomy, pages), new PageFinder(folksonomy, pages)];
  ownerless.hold(row(pagesByOwner, 0));
  for (let owner = 0; owner < folksonomy.users.size; owner++) {
    own.hold(row(pagesByOwner, owner - NONE));
    for (let next = postsByUser.offsets[owner]; next < postsByUser.offsets[owner + 1]; next++) {
      const post = postsByUser.values[next];
      if (own.userPage !== NONE) visit(post, own.userPage);
      if (own.byResource[resource[post]] !== NONE) visit(post, own.byResource[resource[post]]);
      if (ownerless.byResource[resource[post]] !== NONE) {
        visit(post, ownerless.byResource[resource[post]]);
      }
      for (let entry = tags.offsets[post]; entry < tags.offsets[post + 1]; entry++) {
        const tag = tags.values[entry];
        if (own.byTag[tag] !== NONE) visit(post, own.byTag[tag]);
        if (ownerless.byTag[tag] !== NONE) visit(post, ownerless.byTag[tag]);
      }
    }
  }
}

/** One owner's pages by their subject. */
class PageFinder {
  userPage: number = NONE;
  readonly byTag: Int32Array;
  readonly byResource: Int32Array;
  private readonly pages: Pages;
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

  private file(page: number, value: number): void {
    const type = this.pages.type[page];
    if (type === USER) this.userPage = value;
    else if (isAboutTag(type)) this.byTag[this.pages.subject[page]] = value;
    else if (isAboutResource(type)) this.byResource[this.pages.subject[page]] = value;
  }
}

import type { Random } from "../basics/random.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { comparePages, emptyPages, NONE, setPage, type Page, type Pages } from "../trails/pages.ts";
import { RESOURCE, RESOURCE_USER, TAG, USER, USER_TAG } from "../trails/pages.ts";

/** Of ten pages drawn, how many are of each type. */
const TYPE_MIX = [
  [USER, 1],
  [USER_TAG, 4],
  [TAG, 2],
  [RESOURCE, 1],
  [RESOURCE_USER, 2],
].flatMap(([type, times]) => Array<number>(times).fill(type));

/** After this many draws in a row that found no new page, the folksonomy has few left. */
const PATIENCE = 1000;

/** Up to `count` distinct pages with a tag cloud, in the order of states. Popular ones are likelier. */
export function samplePages(
  folksonomy: Folksonomy,
  count: number,
  minTagUses: number,
  random: Random,
): Pages {
  const found = new Map<string, Page>();
  for (let misses = 0; found.size < count && misses < PATIENCE;) {
    const before = found.size;
    const page = drawPage(folksonomy, minTagUses, random);
    if (page) found.set(`${page.type} ${page.owner} ${page.subject}`, page);
    misses = found.size > before ? 0 : misses + 1;
  }
  const pages = emptyPages(found.size);
  [...found.values()].sort(comparePages).forEach((page, state) => setPage(pages, state, page));
  return pages;
}

function drawPage(folksonomy: Folksonomy, minTagUses: number, random: Random): Page | undefined {
  const pick = (items: ArrayLike<number>): number | undefined => items[random.below(items.length)];
  if (folksonomy.postCount === 0) return undefined;
  // Half the pages follow the users' activity, and half are spread evenly over the users.
  const post =
    random.next() < 0.5
      ? random.below(folksonomy.postCount)
      : pick(folksonomy.postsOfUser(random.below(folksonomy.users.size)));
  if (post === undefined) return undefined;
  const [type, tag] = [pick(TYPE_MIX)!, pick(folksonomy.tagsOf(post))!];
  if (folksonomy.tagCounts[tag] < minTagUses) return undefined;
  const [owner, resource] = [folksonomy.posts.user[post], folksonomy.posts.resource[post]];
  return {
    type,
    owner: type === TAG || type === RESOURCE ? NONE : owner,
    subject: type === USER ? NONE : type === TAG || type === USER_TAG ? tag : resource,
  };
}

import { bisect } from "../basics/bisect.ts";
import { shared } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { Names, UNKNOWN, type NamesData } from "../folksonomy/names.ts";
import type { PageKey, PageType } from "./page-key.ts";

/** In place of an id: no owner, no subject, no state, no visitor. */
export const NONE = -1;

/** A page's type is stored as its position in this list. */
export const PAGE_TYPES = [
  "USER",
  "USER_TAG",
  "TAG",
  "RESOURCE",
  "RESOURCE_USER",
  "NAMED",
] as const satisfies readonly PageType[];

export const [USER, USER_TAG, TAG, RESOURCE, RESOURCE_USER, NAMED] = PAGE_TYPES.keys();

/** A page in ids. Its subject is its tag, its resource or its name. */
export interface Page {
  readonly type: number;
  readonly owner: number;
  readonly subject: number;
}

export interface Pages {
  readonly type: Uint8Array;
  readonly owner: Int32Array;
  readonly subject: Int32Array;
  /** The subjects of named pages. */
  readonly names: NamesData;
}

const NO_NAMES = Names.of([]).data;

export function emptyPages(count: number, names: NamesData = NO_NAMES): Pages {
  const [owner, subject] = [shared(Int32Array, count), shared(Int32Array, count)];
  return { type: shared(Uint8Array, count), owner, subject, names };
}

export function pageAt({ type, owner, subject }: Pages, index: number): Page {
  return { type: type[index], owner: owner[index], subject: subject[index] };
}

export function setPage(pages: Pages, index: number, { type, owner, subject }: Page): void {
  pages.type[index] = type;
  pages.owner[index] = owner;
  pages.subject[index] = subject;
}

export function selectPages(pages: Pages, chosen: ArrayLike<number>): Pages {
  const selection = emptyPages(chosen.length, pages.names);
  for (let index = 0; index < chosen.length; index++) {
    setPage(selection, index, pageAt(pages, chosen[index]));
  }
  return selection;
}

/** The order in which states are kept, so that `findPage` can search them. */
export function comparePages(left: Page, right: Page): number {
  return left.type - right.type || left.owner - right.owner || left.subject - right.subject;
}

/** Puts these positions in `pages` into that order, in place. */
export function sortPages(pages: Pages, chosen: Int32Array): Int32Array {
  const order = (left: number, right: number): number =>
    comparePages(pageAt(pages, left), pageAt(pages, right));
  const isSorted = chosen.every((page, index) => index === 0 || order(chosen[index - 1], page) < 0);
  return isSorted ? chosen : chosen.sort(order);
}

export function findPage(sorted: Pages, page: Page): number {
  const count = sorted.type.length;
  const order = (index: number): number => comparePages(pageAt(sorted, index), page);
  const found = bisect(0, count, (index) => order(index) < 0);
  return found < count && order(found) === 0 ? found : NONE;
}

export function isAboutTag(type: number): boolean {
  return type === TAG || type === USER_TAG;
}

export function isAboutResource(type: number): boolean {
  return type === RESOURCE || type === RESOURCE_USER;
}

export function isPublicationPage({ data }: Folksonomy, page: Page): boolean {
  return page.type === RESOURCE && data.vocabulary.isPublication[page.subject] === 1;
}

/** Translates between pages in ids and pages in names. */
export class PageNames {
  private readonly folksonomy: Folksonomy;
  private readonly named: Names;

  /** `pages` is needed only for the names of named pages. */
  constructor(folksonomy: Folksonomy, pages?: Pages) {
    this.folksonomy = folksonomy;
    this.named = new Names(pages?.names ?? NO_NAMES);
  }

  keyOf({ type, owner, subject }: Page): PageKey {
    const field = isAboutTag(type) ? "tag" : isAboutResource(type) ? "resource" : "name";
    return {
      type: PAGE_TYPES[type],
      ...(owner !== NONE && { user: this.folksonomy.users.nameOf(owner) }),
      ...(subject !== NONE && { [field]: this.subjectsOf(type).nameOf(subject) }),
    } as PageKey;
  }

  /** Undefined if the data set does not know one of the names. */
  pageOf(key: PageKey): Page | undefined {
    const type = PAGE_TYPES.indexOf(key.type);
    const fields: Partial<Record<string, string>> = key;
    const subjectName = fields.tag ?? fields.resource ?? fields.name;
    const owner = fields.user === undefined ? undefined : this.folksonomy.users.idOf(fields.user);
    const subject = subjectName === undefined ? undefined : this.subjectsOf(type).idOf(subjectName);
    if (owner === UNKNOWN || subject === UNKNOWN) return undefined;
    return { type, owner: owner ?? NONE, subject: subject ?? NONE };
  }

  /** By type, owner and subject. Breaks ties, so that no ranking depends on how ids are numbered. */
  compare(left: Page, right: Page): number {
    if (left.type !== right.type) return left.type - right.type;
    if (left.owner !== right.owner) return this.folksonomy.users.compare(left.owner, right.owner);
    if (left.subject === right.subject) return 0;
    return this.subjectsOf(left.type).compare(left.subject, right.subject);
  }

  private subjectsOf(type: number): Names {
    if (type === NAMED) return this.named;
    return isAboutTag(type) ? this.folksonomy.tags : this.folksonomy.resources;
  }
}

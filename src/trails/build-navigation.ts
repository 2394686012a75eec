import { shared, sharedCopy } from "../basics/shared-arrays.ts";
import { appendTexts } from "../basics/text-column.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { Names, UNKNOWN } from "../folksonomy/names.ts";
import { BY_ROBOT, FOR_ASSET, GET, NO_METHOD, NO_STATUS } from "./navigation.ts";
import { NO_STEP, OTHER_METHOD, PLACES } from "./navigation.ts";
import type { BeliefCells, Navigation, Requests, UserAttribute } from "./navigation.ts";
import { pageAttributes } from "./page-attributes.ts";
import type { PageKey } from "./page-key.ts";
import { emptyPages, NONE, PageNames, setPage } from "./pages.ts";

export interface NamedRequest {
  readonly user?: string;
  /** What tells an anonymous visitor from others. */
  readonly visitor?: string;
  /** Seconds since 1970. */
  readonly time?: number;
  readonly method?: string;
  readonly status?: number;
  readonly referer: PageKey | "none" | "external" | "other";
  readonly target: PageKey | "other";
  /** Requests with the same name here are one trail. */
  readonly trail?: string;
  readonly step?: number;
  /** How many equal requests it stands for. */
  readonly count?: number;
  readonly linkType?: string;
  readonly isRobot?: boolean;
  readonly isAsset?: boolean;
  /** Set where the log records no referers. */
  readonly isRefererUnknown?: boolean;
}

export interface NamedCell {
  readonly source: PageKey;
  readonly target: PageKey;
  readonly weight: number;
}

export interface NamedNavigation {
  readonly requests: readonly NamedRequest[];
  readonly spammers?: readonly string[];
  /** By attribute, then by user. */
  readonly attributes?: Readonly<Record<string, ReadonlyMap<string, string>>>;
  /** Pages that are states even if no transition has them. */
  readonly listed?: readonly PageKey[];
  /** A page has one entry for each value of each of its attributes. */
  readonly pageAttributes?: readonly (readonly [page: PageKey, name: string, value: string])[];
  /** Each pair of pages at most once in a matrix. */
  readonly matrices?: Readonly<Record<string, readonly NamedCell[]>>;
}

/** Navigation from requests in memory, and the folksonomy with the names that only they have. */
export function buildNavigation(
  posts: Folksonomy,
  named: NamedNavigation,
): { folksonomy: Folksonomy; navigation: Navigation } {
  const { requests, spammers = [], attributes = {}, listed = [], matrices = {} } = named;
  const ids = new Map<string, number>();
  const keys: Partial<Record<string, string>>[] = [];
  const idOf = (place: NamedRequest["referer"]): number => {
    if (typeof place === "string") return PLACES[place];
    const key: (typeof keys)[number] = place;
    const text = JSON.stringify([key.type, key.user, key.tag, key.resource, key.name]);
    if (!ids.has(text)) ids.set(text, keys.push(key) - 1);
    return ids.get(text)!;
  };
  const referer = column(requests, (request) =>
    request.isRefererUnknown ? PLACES.unknown : idOf(request.referer),
  );
  const target = column(requests, (request) => idOf(request.target));
  const listedIds = listed.map(idOf);
  const entries = (named.pageAttributes ?? []).map(([page, name, value]) => {
    return [idOf(page), name, value] as const;
  });
  const cellsOf = (cells: readonly NamedCell[]): BeliefCells => ({
    source: column(cells, (cell) => idOf(cell.source)),
    target: column(cells, (cell) => idOf(cell.target)),
    weight: sharedCopy(
      Float64Array,
      cells.map((cell) => cell.weight),
    ),
  });
  const cellsByName = new Map(Object.entries(matrices).map(([name, all]) => [name, cellsOf(all)]));

  const folksonomy = withNames(posts, [...keys, ...requests.map(({ user }) => ({ user }))]);
  const { users } = folksonomy;
  const pages = emptyPages(keys.length, Names.of(keys.map(({ name }) => name ?? "")).data);
  const pageNames = new PageNames(folksonomy, pages);
  keys.forEach((key, id) => setPage(pages, id, pageNames.pageOf(key as PageKey)!));
  const navigation: Navigation = {
    pages,
    isListed: flags(keys.length, listedIds),
    pageAttributes: pageAttributes(keys.length, entries),
    requests: { ...requestColumns(requests, users), referer, target },
    isSpammer: flags(
      users.size,
      spammers.map((name) => users.idOf(name)),
    ),
    attributes: new Map(
      Object.entries(attributes).map(([name, values]) => {
        const byId = [...values].map(([user, value]) => [users.idOf(user), value] as const);
        return [name, userAttribute(users.size, byId)];
      }),
    ),
    matrices: cellsByName,
  };
  return { folksonomy, navigation };
}

function requestColumns(
  requests: readonly NamedRequest[],
  users: Names,
): Omit<Requests, "referer" | "target"> {
  const numbered = (
    nameOf: (request: NamedRequest) => string | undefined,
  ): [Int32Array, string[]] => {
    const names = [...new Set(requests.flatMap((request) => nameOf(request) ?? []))];
    const ids = new Map<string | undefined, number>(names.map((name, id) => [name, id]));
    return [column(requests, (request) => ids.get(nameOf(request)) ?? NONE), names];
  };
  const methodOf = ({ method }: NamedRequest): number =>
    method === undefined ? NO_METHOD : method === "GET" ? GET : OTHER_METHOD;
  const marksOf = ({ isRobot, isAsset }: NamedRequest): number =>
    (isRobot ? BY_ROBOT : 0) | (isAsset ? FOR_ASSET : 0);
  const [linkType, linkTypes] = numbered((request) => request.linkType);
  return {
    user: column(requests, ({ user }) => (user === undefined ? NONE : users.idOf(user))),
    visitor: numbered(({ user, visitor }) => (user === undefined ? visitor : undefined))[0],
    time: sharedCopy(
      Float64Array,
      requests.map(({ time }) => time ?? NaN),
    ),
    method: sharedCopy(Uint8Array, requests.map(methodOf)),
    status: sharedCopy(
      Uint16Array,
      requests.map(({ status }) => status ?? NO_STATUS),
    ),
    marks: sharedCopy(Uint8Array, requests.map(marksOf)),
    count: column(requests, ({ count }) => count ?? 1),
    trail: numbered(({ trail }) => trail)[0],
    step: column(requests, ({ step }) => step ?? NO_STEP),
    linkType,
    linkTypes,
  };
}

/** The navigation of a data set that has only posts. */
export function emptyNavigation(): Navigation {
  const noPages = column([], Number);
  return {
    pages: emptyPages(0),
    isListed: flags(0, []),
    pageAttributes: pageAttributes(0, []),
    requests: { ...requestColumns([], Names.of([])), referer: noPages, target: noPages },
    isSpammer: flags(0, []),
    attributes: new Map(),
    matrices: new Map(),
  };
}

export function userAttribute(
  userCount: number,
  valuesByUser: readonly (readonly [user: number, value: string])[],
): UserAttribute {
  const values = Names.of([...new Set(valuesByUser.map(([, value]) => value))]);
  const valueOfUser = shared(Int32Array, userCount).fill(NONE);
  for (const [user, value] of valuesByUser) valueOfUser[user] = values.idOf(value);
  return { values: values.data, valueOfUser };
}

function withNames(folksonomy: Folksonomy, keys: Partial<Record<string, string>>[]): Folksonomy {
  const extend = (names: Names, field: string): Names => {
    const given = new Set(keys.flatMap((key) => key[field] ?? []));
    return names.with([...given].filter((name) => names.idOf(name) === UNKNOWN));
  };
  const { titles, descriptions, isPublication } = folksonomy.data.vocabulary;
  const resources = extend(folksonomy.resources, "resource");
  const blanks = Array.from({ length: resources.size - folksonomy.resources.size }, () => "");
  const vocabulary = {
    users: extend(folksonomy.users, "user").data,
    tags: extend(folksonomy.tags, "tag").data,
    resources: resources.data,
    titles: appendTexts(titles, blanks),
    descriptions: appendTexts(descriptions, blanks),
    isPublication: sharedCopy(Uint8Array, [...isPublication, ...blanks.map(Number)]),
    postTexts: folksonomy.data.vocabulary.postTexts,
  };
  return Folksonomy.of(vocabulary, folksonomy.posts);
}

function column<Item>(items: readonly Item[], idOf: (item: Item) => number): Int32Array {
  return sharedCopy(Int32Array, items.map(idOf));
}

function flags(count: number, raised: readonly number[]): Uint8Array {
  const all = shared(Uint8Array, count);
  for (const index of raised) all[index] = 1;
  return all;
}

import { isExclusion, DEFAULT_ROUTES, type Routes } from "../../trails/routes.ts";

/** The name of the suggestion among a file's settings in the report. */
export const SUGGESTED_ROUTES = "suggested routes";

const SURVEYED_PATHS = 20_000;
const SHOWN_FOLDERS = 5;
/** A folder with fewer of the visits is not worth a route. */
const LEAST_SHARE = 0.02;

const WORDS_FOR_TAGS = /^(?:t|tags?|tagged|searchtags|topics?|labels?|keywords?)$/i;
const WORDS_FOR_USERS = /^(?:u|users?|authors?|people|profiles?|members?)$/i;
/** Only such segments appear in a suggestion. Others may be private, or need quoting in a shell. */
const PLAIN_SEGMENT = /^[\w.~-]{1,40}$/;

/** Watches people's requests for pages, to suggest routes where those at hand miss most of them. */
export class RouteSurvey {
  private readonly isDefault: boolean;
  private readonly visitsByRoute = new Map<string, number>();
  private visits: number = 0;
  private matched: number = 0;

  constructor(routes: Routes = DEFAULT_ROUTES) {
    this.isDefault = routes.filter((one) => !isExclusion(one)).join() === DEFAULT_ROUTES.join();
  }

  see(path: string, isPage: boolean): void {
    if (isPage) this.matched++;
    if (++this.visits > SURVEYED_PATHS) return;
    const route = routeOf(path);
    if (route) this.visitsByRoute.set(route, (this.visitsByRoute.get(route) ?? 0) + 1);
  }

  /** Better routes, written as options. The user's own routes get a suggestion only if none matches. */
  suggestion(): string | undefined {
    const { visits, matched } = this;
    if (visits === 0 || (this.isDefault ? 2 * matched >= visits : matched > 0)) return undefined;
    const common = [...this.visitsByRoute]
      .filter(([, count]) => count >= LEAST_SHARE * Math.min(visits, SURVEYED_PATHS))
      .sort(([, left], [, right]) => right - left)
      .map(([route]) => route);
    const typed = common.filter((route) => route.includes(":"));
    const folders = common.filter((route) => !typed.includes(route)).slice(0, SHOWN_FOLDERS);
    const options = (routes: string[]): string => routes.map((one) => `--route '${one}'`).join(" ");
    const everything = options([...typed, "/*"]);
    if (folders.length === 0) return everything;
    return `${everything}, or for the commonest paths only, ${options([...typed, ...folders])}`;
  }
}

/** The route that a path most likely belongs to. */
function routeOf(address: string): string | undefined {
  const [path, query] = address.split("#", 1)[0].split("?", 2);
  const segments = path.split("/").filter((segment) => segment !== "");
  const isPlain = (some: string[]): boolean => some.every((one) => PLAIN_SEGMENT.test(one));
  const parameter = [...new URLSearchParams(query).keys()].find(
    (name) => WORDS_FOR_TAGS.test(name) && name !== "t",
  );
  if (parameter && isPlain(segments)) return `/${segments.join("/")}?${parameter}=:tag`;

  const folders = segments.slice(0, -1);
  const last = folders.at(-1) ?? "";
  const placeholder = WORDS_FOR_TAGS.test(last) ? ":tag" : WORDS_FOR_USERS.test(last) && ":user";
  if (placeholder && isPlain(folders)) return `/${folders.join("/")}/${placeholder}`;
  if (segments.length === 0) return "/";
  return folders.length > 0 && isPlain([folders[0]]) ? `/${folders[0]}/*` : undefined;
}

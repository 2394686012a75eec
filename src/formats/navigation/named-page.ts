import type { PageKey } from "../../trails/page-key.ts";
import { cleanName } from "../reading/clean-text.ts";

/** The query string of a name such as `index.php?id=7`. A title may end in a question mark. */
const QUERY_STRING = /(?<=.)\?[^\s=?]*=.*/s;

/** A page that is known only by its name, and belongs to no user, tag or resource. */
export function namedPage(name: string): PageKey {
  const bare = name.includes("?") ? name.replace(QUERY_STRING, "") : name;
  return { type: "NAMED", name: cleanName("page name", bare) };
}

import type { PageKey } from "../../trails/page-key.ts";
import { cleanName } from "../reading/clean-text.ts";

/** As in `index.php?id=7`. A question mark alone may end a title. */
const QUERY_STRING = /(?<=.)\?[^\s=?]*=.*/s;

/** A state of trails that have no folksonomy. */
export function namedPage(name: string): PageKey {
  const bare = name.includes("?") ? name.replace(QUERY_STRING, "") : name;
  return { type: "NAMED", name: cleanName("page name", bare) };
}

import type { PageKey } from "../../trails/page-key.ts";
import { cleanName } from "../reading/clean-text.ts";

/** A state of trails that have no folksonomy. */
export function namedPage(name: string): PageKey {
  return { type: "NAMED", name: cleanName("page name", name) };
}

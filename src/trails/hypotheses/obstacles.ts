// Reasons why some data cannot support a hypothesis. Several kinds use each as their `obstacle`.
import { didYouMean } from "../../basics/did-you-mean.ts";
import { LINK_GRAPH } from "../matrices.ts";
import { NAMED } from "../pages.ts";
import type { States } from "../states.ts";

export function ifNoPosts({ types, hasPosts }: States): string | false {
  if (types.every((type) => type === NAMED)) {
    return "needs pages that list posts, but these states have only a name.";
  }
  return !hasPosts && "needs the posts that the pages list, but this data set has none.";
}

export function ifNoCells({ matrices }: States, name: string): string | false {
  const matrix = matrices.get(name);
  if (!matrix) return `needs a link graph. Import a table of sources and targets as "${name}".`;
  return matrix.values.length === 0 && "has no cell between two states: check its page names.";
}

export function ifNoLinks(states: States, degrees: Int32Array): string | false {
  const hasLinks = states.matrices.has(LINK_GRAPH) && degrees.some((links) => links > 0);
  return !hasLinks && ifNoCells(states, LINK_GRAPH);
}

export function ifNoAttribute({ attributes: { names } }: States, name: string): string | false {
  if (names.includes(name)) return false;
  const others =
    names.length > 0 ? ` There are: ${names.join(", ")}.` : " Import a table of pages.";
  return `needs the attribute "${name}", which no page has.${didYouMean(name, names) || others}`;
}

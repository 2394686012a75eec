import type { HypothesisKind } from "./hypothesis-kind.ts";
import { category } from "./kinds/category.ts";
import { cosine } from "./kinds/cosine.ts";
import { degree } from "./kinds/degree.ts";
import { folk } from "./kinds/folk.ts";
import { indegree } from "./kinds/indegree.ts";
import { links } from "./kinds/links.ts";
import { near } from "./kinds/near.ts";
import { outdegree } from "./kinds/outdegree.ts";
import { page } from "./kinds/page.ts";
import { same } from "./kinds/same.ts";
import { target } from "./kinds/target.ts";
import { tfidf } from "./kinds/tfidf.ts";
import { uniform } from "./kinds/uniform.ts";
import { user } from "./kinds/user.ts";

/** Every kind, under the title of its family. */
const FAMILIES: Record<string, readonly HypothesisKind[]> = {
  "Basic hypotheses": [uniform, page, category, user, folk, tfidf],
  "The link graph": [links, indegree, outdegree, degree],
  "Attributes of pages": [same, target, cosine, near],
};

export const HYPOTHESIS_KINDS: readonly HypothesisKind[] = Object.values(FAMILIES).flat();

export function familyOf(kind: HypothesisKind): string {
  return Object.keys(FAMILIES).find((family) => FAMILIES[family].includes(kind))!;
}

export function kindNamed(name: string): HypothesisKind | undefined {
  return HYPOTHESIS_KINDS.find((kind) => kind.name === name);
}

/** The nine hypotheses of FolkTrails, section 4. */
export const PAPER_HYPOTHESES: readonly string[] = [
  "uniform",
  "page",
  "category",
  "user",
  "folk",
  "tfidf",
  "folk*tfidf",
  "user*tfidf",
  "folk*user",
];

import { indexesWhere } from "../basics/indexes-where.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { matricesOverStates, type StateMatrices } from "./matrices.ts";
import type { Navigation } from "./navigation.ts";
import type { PageAttributes } from "./page-attributes.ts";
import { NONE, selectPages, sortPages, type Pages } from "./pages.ts";

/** The states of the Markov chain, and what hypotheses may know about them besides the posts. */
export interface States extends StateMatrices {
  /** In the order of `comparePages`. */
  readonly pages: Pages;
  /** The types that these pages have, each once. */
  readonly types: readonly number[];
  readonly hasPosts: boolean;
  readonly minTagUses: number;
  /** The attributes of all pages, whether or not they are states. */
  readonly attributes: PageAttributes;
  /** For each state: its page in `attributes`. */
  readonly pageOfState: Int32Array;
}

/** Makes states of the pages that `isState` marks. Any other page's state is `NONE`. */
export function selectStates(
  folksonomy: Folksonomy,
  navigation: Pick<Navigation, "pages" | "matrices" | "pageAttributes">,
  isState: Uint8Array,
  minTagUses: number,
): { states: States; stateOfPage: Int32Array } {
  const marked = indexesWhere(isState.length, (page) => isState[page] === 1);
  const pageOfState = sortPages(navigation.pages, marked);
  const stateOfPage = new Int32Array(isState.length).fill(NONE);
  pageOfState.forEach((page, state) => (stateOfPage[page] = state));

  const pages = selectPages(navigation.pages, pageOfState);
  const states: States = {
    pages,
    types: [...new Set(pages.type)],
    hasPosts: folksonomy.postCount > 0,
    minTagUses,
    ...matricesOverStates(navigation, stateOfPage, pageOfState.length),
    attributes: navigation.pageAttributes,
    pageOfState,
  };
  return { states, stateOfPage };
}

import { currentNavigation, type CurrentNavigation } from "../../compute/current-navigation.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Navigation } from "../../trails/navigation.ts";
import { emptyPages } from "../../trails/pages.ts";
import type { Context } from "../context.ts";

const NO_NAVIGATION: Navigation = {
  pages: emptyPages(0),
  isListed: new Uint8Array(),
  requests: {
    user: new Int32Array(),
    time: new Float64Array(),
    method: new Uint8Array(),
    status: new Uint16Array(),
    referer: new Int32Array(),
    target: new Int32Array(),
  },
  isSpammer: new Uint8Array(),
  attributes: new Map(),
  matrices: new Map(),
};

/**
 * The states, the weights that they give to tags and the named pages all tell what was visited. So
 * a client with no token for research is answered as if the data set had no requests.
 */
export async function visibleNavigation(
  context: Context,
  dataset: Dataset,
): Promise<CurrentNavigation> {
  if (context.scopes.has("RESEARCH")) return currentNavigation(context, dataset);
  const snapshot = await currentSnapshot(context, dataset);
  return { snapshot, navigation: NO_NAVIGATION, key: `${snapshot.key} no requests` };
}

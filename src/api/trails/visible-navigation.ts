import { currentNavigation, type CurrentNavigation } from "../../compute/current-navigation.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import type { Dataset } from "../../store/datasets.ts";
import { emptyNavigation } from "../../trails/build-navigation.ts";
import type { Context } from "../context.ts";

const NO_NAVIGATION = emptyNavigation();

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

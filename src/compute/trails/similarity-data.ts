import { PageAttribute, TEXT } from "../../trails/page-attributes.ts";
import type { PageVectors } from "../../trails/page-vectors.ts";
import { NAMED, type Page } from "../../trails/pages.ts";
import { TAG_VECTORS } from "../../trails/state-space.ts";
import { standInVectorsTask, textVectorsTask } from "./index-tasks.ts";
import type { SimilarityData } from "./page-tasks.ts";
import { stateIndex } from "./predictions.ts";
import type { TrailData } from "./trail-data.ts";

/** A named page has no tag cloud, so it is compared by its text if it has one. */
export function isComparedByText({ navigation }: TrailData, { type, subject }: Page): boolean {
  // A named page's subject is its own position among the pages.
  return (
    type === NAMED &&
    new PageAttribute(navigation.pageAttributes, TEXT).entriesOf(subject).length > 0
  );
}

export async function similarityData(data: TrailData, byText: boolean): Promise<SimilarityData> {
  const vectors = await (byText ? textVectorsOf(data) : tagVectorsOf(data));
  return { snapshot: data.snapshot, key: `${data.key} by ${byText ? "text" : "tags"}`, vectors };
}

export function tagVectorsOf(data: TrailData): Promise<PageVectors> {
  return data.trails.transitions.link.length > 0
    ? stateIndex(data, TAG_VECTORS)
    : data.cached(standInVectorsTask, () => data.input);
}

function textVectorsOf(data: TrailData): Promise<PageVectors> {
  const { pages, pageAttributes } = data.navigation;
  return data.cached(textVectorsTask, () => ({ pages, pageAttributes }));
}

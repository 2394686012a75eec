import { refuseUnless } from "../../basics/refuse.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import { findTagVariants } from "../../compute/tasks/tag-variants.ts";
import { runTask } from "../../compute/task.ts";
import { Names } from "../../folksonomy/names.ts";
import type {
  VariantPage,
  VariantPlace,
  VariantQuery,
} from "../../folksonomy/variants/list-variants.ts";
import type { SpellingDifference } from "../../folksonomy/variants/spelling.ts";
import type { TagVariant } from "../../folksonomy/variants/tag-variants.ts";
import type { TagVariantFilter } from "../../generated/graphql/index.ts";
import { countOf } from "../../recommenders/reasons.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Context } from "../context.ts";
import { cursorOf, parseCursor, type CursorScope } from "../entities/cursor.ts";
import { connectionOf, type ListConnection } from "../entities/list-connection.ts";
import { loaderFor } from "../entities/loader.ts";
import type { TagSource } from "../entities/sources.ts";

export interface TagVariantSource extends Omit<TagVariant, "tag" | "variant"> {
  readonly tag: TagSource;
  readonly variant: TagSource;
  readonly sharedCompanions: readonly TagSource[];
  readonly reasons: readonly string[];
}

export type TagVariantConnectionSource = ListConnection<TagVariantSource>;

interface VariantArguments {
  readonly first: number;
  readonly after?: string | null;
  readonly filter?: TagVariantFilter | null;
}

const WHOLE_DATASET = -1;
/** A cosine below this is too weak a likeness to report. */
const LEAST_LIKENESS = 0.1;

const SPELLING_REASONS: Readonly<Record<SpellingDifference, string>> = {
  PUNCTUATION: "They differ only in punctuation, spaces or accents.",
  PLURAL: "One looks like the plural of the other.",
  WORD_ORDER: "They have the same words in another order.",
  ENDING: "They differ only in their endings.",
  TYPO: "They differ in one letter, or in the order of two.",
  INITIALS: "One is the initials of the other.",
};

/** One tag's variants, or else the data set's. A cursor holds a score, so it stays valid after a merge. */
export async function tagVariants(
  context: Context,
  dataset: Dataset,
  args: VariantArguments,
  tag: number = WHOLE_DATASET,
): Promise<TagVariantConnectionSource> {
  const scope: CursorScope = { table: "tag variants", datasetId: dataset.id, order: "score" };
  const query = queryOf(args, scope);
  const snapshot = await currentSnapshot(context, dataset);
  const loadBatch = (tags: readonly number[]): Promise<VariantPage[]> => {
    const queries = tags.map((id) => (id === WHOLE_DATASET ? query : { ...query, tag: id }));
    return runTask(context, findTagVariants, { snapshot, queries });
  };
  const loader = loaderFor(context, dataset, `variants ${JSON.stringify(query)}`, loadBatch);
  const { pairs, start, totalCount } = await loader.load(tag);

  const names = new Names(snapshot.data.vocabulary.tags);
  const sourceOf = (id: number): TagSource => ({ dataset, id, name: names.nameOf(id) });
  const edges = pairs.map((pair) => {
    const sharedCompanions = pair.sharedCompanions.map(sourceOf);
    const tags = { tag: sourceOf(pair.tag), variant: sourceOf(pair.variant), sharedCompanions };
    return {
      node: { ...pair, ...tags, reasons: reasonsFor(pair, sharedCompanions) },
      cursor: cursorOf(scope, { id: pair.variant, value: `${pair.score} ${pair.tag}` }),
    };
  });
  return connectionOf(edges, start, totalCount);
}

function queryOf({ first, after, filter }: VariantArguments, scope: CursorScope): VariantQuery {
  const minScore = filter?.minScore ?? 0;
  refuseUnless(minScore >= 0 && minScore <= 1, `minScore must be from 0 to 1, but is ${minScore}.`);
  return {
    first,
    after: after == null ? undefined : placeOf(after, scope),
    filter: {
      minScore,
      minPosts: filter?.minPosts ?? undefined,
      spellings: filter?.spellings ?? undefined,
      isSpeltAlike: filter?.isSpeltAlike ?? undefined,
    },
  };
}

function placeOf(cursor: string, scope: CursorScope): VariantPlace {
  const { id, value } = parseCursor(cursor, scope, { column: "", field: "", type: "text" });
  const [score, tag] = String(value).split(" ").map(Number);
  return { score, tag, variant: id };
}

function reasonsFor(pair: TagVariant, sharedCompanions: readonly TagSource[]): string[] {
  const { spelling, contextSimilarity, resourceSimilarity, sharedPosts } = pair;
  const companions = sharedCompanions.map(({ name }) => `“${name}”`).join(", ");
  return [
    spelling && SPELLING_REASONS[spelling],
    contextSimilarity >= LEAST_LIKENESS && companions && `Both go with ${companions}.`,
    resourceSimilarity >= LEAST_LIKENESS && "They are often given to the same resources.",
    sharedPosts === 0 ? "No post has both." : `Both are in ${countOf(sharedPosts, "post")}.`,
  ].filter((reason): reason is string => Boolean(reason));
}

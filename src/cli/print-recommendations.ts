import type { Context } from "../api/context.ts";
import { renderTable, type TableFormat } from "../reports/render-table.ts";
import type { RecommendOptions } from "./commands/recommend.ts";
import { queryDataset } from "./query-data.ts";
import { say } from "./terminal.ts";

const QUERY = `
  query ($dataset: String!, $user: String, $resource: String, $recommender: RecommenderInput,
    $title: String, $description: String, $at: DateTime, $first: Int, $exclude: [String!],
    $fill: Boolean, $minProbability: Float, $explain: Boolean = false) {
    dataset(name: $dataset) {
      recommendTags(user: $user, resource: $resource, recommender: $recommender, title: $title,
        description: $description, at: $at, first: $first, exclude: $exclude, fill: $fill,
        minProbability: $minProbability) {
        tag { name } algorithm score probability isFiller notice
        reasons @include(if: $explain)
        explanation @include(if: $explain) { source feature value postCount }
      }
    }
  }`;

/** A learnt ranker has a term for each of its many features. */
const MAX_TERMS = 4;

interface Entry {
  readonly tag: { readonly name: string };
  readonly algorithm: string;
  readonly score: number;
  readonly probability: number | null;
  readonly isFiller: boolean;
  readonly notice: string | null;
  readonly reasons?: readonly string[];
  readonly explanation?: readonly Term[];
}

interface Term {
  readonly source: string;
  readonly feature: string | null;
  readonly value: number;
  readonly postCount: number;
}

export async function printRecommendations(
  context: Context,
  dataset: string,
  { format, ...options }: RecommendOptions,
): Promise<void> {
  const { recommendTags: list } = await queryDataset<{ recommendTags: Entry[] }>(context, QUERY, {
    ...options,
    dataset,
  });
  const notice = list.at(0)?.notice;
  if (notice) say(notice);

  const hasProbabilities = list.some(({ probability }) => probability !== null);
  const hasReasons = options.explain || options.fill;
  const algorithm = list.at(0)?.algorithm ?? options.recommender?.algorithm;
  const table = {
    caption: algorithm ? `Tags recommended by ${algorithm}` : "Recommended tags",
    columns: [
      { title: "tag" },
      { title: "score", digits: 6 },
      ...(hasProbabilities ? [{ title: "probability", digits: 3 }] : []),
      ...(hasReasons ? [{ title: "reason" }] : []),
      ...(options.explain ? [{ title: "terms" }] : []),
    ],
    rows: list.map((entry) => [
      entry.tag.name,
      entry.score,
      ...(hasProbabilities ? [entry.probability] : []),
      ...(hasReasons
        ? [entry.isFiller ? "fills up the list" : (entry.reasons ?? []).join(" ")]
        : []),
      ...(options.explain ? [termsOf(entry)] : []),
    ]),
  };
  process.stdout.write(renderTable(table, format.toUpperCase() as TableFormat));
}

function termsOf({ explanation = [] }: Entry): string {
  const shown = explanation.length > MAX_TERMS + 1 ? MAX_TERMS : explanation.length;
  const terms = explanation.slice(0, shown).map(({ source, feature, value, postCount }) => {
    const posts = postCount === 0 ? "" : ` (${postCount} ${postCount === 1 ? "post" : "posts"})`;
    return `${feature ?? source.toLowerCase().replace("_", " ")} ${value.toPrecision(3)}${posts}`;
  });
  const rest = explanation.slice(shown);
  const sum = rest.reduce((total, { value }) => total + value, 0);
  return [
    ...terms,
    ...(rest.length > 0 ? [`${rest.length} others ${sum.toPrecision(3)}`] : []),
  ].join(", ");
}

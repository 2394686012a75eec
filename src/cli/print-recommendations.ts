import type { Context } from "../api/context.ts";
import { DEFAULT_ALGORITHM } from "../recommenders/registry.ts";
import { renderTable, type TableFormat } from "../reports/render-table.ts";
import type { RecommendOptions } from "./commands/recommend.ts";
import { queryDataset } from "./query-data.ts";
import { say } from "./terminal.ts";

const QUERY = `
  query ($dataset: String!, $user: String, $resource: String, $recommender: RecommenderInput,
    $title: String, $description: String, $at: DateTime, $first: Int, $exclude: [String!],
    $fill: Boolean, $explain: Boolean = false) {
    dataset(name: $dataset) {
      recommendTags(user: $user, resource: $resource, recommender: $recommender, title: $title,
        description: $description, at: $at, first: $first, exclude: $exclude, fill: $fill) {
        tag { name } score isFiller notice
        explanation @include(if: $explain) { source feature value postCount }
      }
    }
  }`;

interface Entry {
  readonly tag: { readonly name: string };
  readonly score: number;
  readonly isFiller: boolean;
  readonly notice: string | null;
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
  if (list.length === 0) say("Nothing is known to recommend from. --fill lists popular tags.");
  else if (list[0].notice) say(list[0].notice);

  const hasReasons = options.explain || options.fill;
  const table = {
    caption: `Tags recommended by ${options.recommender?.algorithm ?? DEFAULT_ALGORITHM.name}`,
    columns: [
      { title: "tag" },
      { title: "score", digits: 6 },
      ...(hasReasons ? [{ title: "reason" }] : []),
    ],
    rows: list.map((entry) => [
      entry.tag.name,
      entry.score,
      ...(hasReasons ? [reasonOf(entry)] : []),
    ]),
  };
  process.stdout.write(renderTable(table, format.toUpperCase() as TableFormat));
}

function reasonOf({ isFiller, explanation = [] }: Entry): string {
  if (isFiller) return "fills up the list";
  const terms = explanation.map(({ source, feature, value, postCount }) => {
    const posts = postCount === 0 ? "" : ` (${postCount} ${postCount === 1 ? "post" : "posts"})`;
    return `${feature ?? source.toLowerCase().replace("_", " ")} ${value.toPrecision(3)}${posts}`;
  });
  return terms.join(", ");
}

import type { ReactNode } from "react";
import {
  SharedTagsDocument,
  SimilarPagesDocument,
  type SubjectFragment,
} from "../../generated/web/operations.ts";
import { WithBar } from "../parts/bar.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { TagLink } from "../parts/links.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Reveal } from "../parts/reveal.tsx";
import { Empty } from "../parts/states.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";
import { useAddress } from "../state/address.tsx";
import { describePage } from "./describe-page.ts";
import { PageTable } from "./page-table.tsx";

interface SimilarProps extends ViewProps {
  readonly page: SubjectFragment;
}

const BY_TAGS =
  "By the cosine of their tag clouds' TF-IDF vectors. Tags that are used only once in the data set are left out.";
const BY_TEXT = "By the cosine of their texts' TF-IDF vectors.";

export function SimilarPagesPanel({ dataset, page }: SimilarProps): ReactNode {
  const address = useAddress();
  const hasTags = page.name === null;
  const why = (other: SubjectFragment): ReactNode => (
    <button
      type="button"
      className="small"
      aria-pressed={other.path === address.get("why")}
      aria-label={`Why ${describePage(other)}?`}
      onClick={() => address.change({ why: other.path === address.get("why") ? null : other.path })}
    >
      Why
    </button>
  );
  return (
    <QueryPanel
      title="Similar pages"
      hint={hasTags ? BY_TAGS : BY_TEXT}
      query={SimilarPagesDocument}
      variables={{ dataset: dataset.name, path: page.path }}
    >
      {({ page: found }) => {
        const similar = found?.similarPages ?? [];
        if (similar.length === 0)
          return <Empty>No other page has anything in common with it.</Empty>;
        const other = similar.find(({ page }) => page.path === address.get("why"))?.page;
        return (
          <>
            <PageTable
              name="similar pages"
              about={{ To: describePage(page) }}
              caption={`The pages of ${titleOf(dataset)} that are most like ${describePage(page)}`}
              measure={{ title: "Similarity", significantDigits: 3 }}
              entries={similar.map(({ page, similarity }) => ({ page, value: similarity }))}
              action={hasTags ? why : undefined}
            />
            {other && (
              <Reveal key={other.path}>
                <SharedTagsPanel dataset={dataset} page={page} other={other} />
              </Reveal>
            )}
          </>
        );
      }}
    </QueryPanel>
  );
}

function SharedTagsPanel({
  dataset,
  page,
  other,
}: SimilarProps & { other: SubjectFragment }): ReactNode {
  const [Of, And] = [page, other].map(describePage);
  return (
    <QueryPanel
      title="Tags that make them similar"
      query={SharedTagsDocument}
      variables={{ dataset: dataset.name, path: page.path, other: other.path }}
    >
      {({ page: found }) => {
        const shared = found?.sharedTags ?? [];
        const table = {
          caption: `The largest parts of the similarity of ${Of} and ${And}`,
          columns: [{ title: "Tag" }, { title: "Part", significantDigits: 3 }],
          rows: shared.map(({ tag, contribution }) => [tag.name, contribution]),
        };
        const tags = shared.map(({ tag, contribution }) => (
          <WithBar key={tag.name} value={contribution} most={shared[0].contribution}>
            <TagLink name={tag.name} />
          </WithBar>
        ));
        return (
          <DataTable
            table={table}
            name="shared tags"
            about={{ Of, And }}
            show={(row, column) => (column === 0 ? tags[row] : undefined)}
          />
        );
      }}
    </QueryPanel>
  );
}

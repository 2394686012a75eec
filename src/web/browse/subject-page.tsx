import type { ReactNode } from "react";
import {
  SubjectDocument,
  type PostFilter,
  type SubjectFragment,
} from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { OutsideLink } from "../parts/links.tsx";
import { Panel } from "../parts/panel.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { To } from "../state/address.tsx";
import { describePage } from "./describe-page.ts";
import { NeighboursPanel } from "./neighbours-panel.tsx";
import { PostsPanel } from "./posts-panel.tsx";
import { SimilarPagesPanel } from "./similar-pages-panel.tsx";
import { TagCloudPanel } from "./tag-cloud-panel.tsx";

export const SUBJECT_KINDS = ["user", "tag", "resource", "page"] as const;

/** A page's text is a whole article. */
const SHOWN_CHARACTERS = 400;

interface SubjectProps extends ViewProps {
  readonly kind: (typeof SUBJECT_KINDS)[number];
  readonly name: string;
  readonly hasRequests: boolean;
}

/** The page of one user, tag or resource, or any other page by its path. */
export function SubjectPage({ dataset, kind, name, hasRequests }: SubjectProps): ReactNode {
  const asked = { user: false, tag: false, resource: false, page: false, [kind]: true };
  const { data, failure } = useData(SubjectDocument, { dataset: dataset.name, name, ...asked });
  if (!data) return failure ? <Problem failure={failure} /> : <Waiting />;
  const page = kind === "page" ? data.dataset?.page : data.dataset?.[kind]?.page;
  if (!page)
    return (
      <Empty>
        {dataset.name} has no {kind} "{name}".{" "}
        <To place={{ view: "browse", search: name }}>Search for it</To>.
      </Empty>
    );
  const { user, resource } = page;
  const attributes = data.dataset?.page?.attributes ?? [];
  const hasPosts = page.name === null;
  const hasText = attributes.some(({ name }) => name === "text");
  return (
    <>
      <div className="subject">
        <h2>{describePage(page)}</h2>
        {resource?.title && <OutsideLink url={resource.url ?? resource.key} />}
        {resource?.url && !resource.title && <OutsideLink url={resource.url} />}
        {(user ?? resource) && (
          <To
            resumes
            place={{
              view: "recommend",
              user: user?.name,
              resource: resource?.key,
              title: null,
              example: "no",
            }}
          >
            Recommend tags
          </To>
        )}
      </div>
      {attributes.length > 0 && <AttributesPanel attributes={attributes} />}
      <div className="columns">
        {hasPosts && (
          <PostsPanel dataset={dataset} filter={filterOf(page)} of={describePage(page)} />
        )}
        {(hasPosts || hasText) && (
          <div className="stack">
            {hasPosts && <TagCloudPanel dataset={dataset} path={page.path} />}
            <SimilarPagesPanel dataset={dataset} page={page} />
          </div>
        )}
      </div>
      {hasRequests && <NeighboursPanel dataset={dataset} page={page} />}
    </>
  );
}

function AttributesPanel({
  attributes,
}: {
  attributes: readonly { name: string; values: string[] }[];
}): ReactNode {
  const shortened = (text: string): string =>
    text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  return (
    <Panel title="Attributes">
      <dl className="facts">
        {attributes.map(({ name, values }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{shortened(values.join("; "))}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

function filterOf({ user, tag, resource }: SubjectFragment): PostFilter {
  return {
    user: user && { names: [user.name] },
    tags: tag && { all: [tag.name] },
    resource: resource && { keys: [resource.key] },
  };
}

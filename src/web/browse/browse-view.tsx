import type { ReactNode } from "react";
import {
  SubjectDocument,
  type PostFilter,
  type SubjectFragment,
} from "../../generated/web/operations.ts";
import { To, useAddress } from "../state/address.tsx";
import { useData } from "../api/use-data.ts";
import { Field, Form } from "../parts/form.tsx";
import { OutsideLink } from "../parts/links.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { describePage } from "./describe-page.ts";
import { PostsPanel } from "./posts-panel.tsx";
import { SearchPanel } from "./search-panel.tsx";
import { SimilarPagesPanel } from "./similar-pages-panel.tsx";
import { TagCloudPanel } from "./tag-cloud-panel.tsx";

const KINDS = ["user", "tag", "resource", "page"] as const;

export function BrowseView({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const kind = KINDS.find((kind) => address.get(kind));
  const [name = "", search] = [kind && address.get(kind), address.get("search")];
  return (
    <>
      <Form
        action="Search"
        onSubmit={(values) => address.go({ view: "browse", search: values.text("search") })}
      >
        <Field
          key={search}
          className="grow"
          label="Users, tags and titles"
          name="search"
          type="search"
          defaultValue={search}
        />
      </Form>
      {kind ? (
        <SubjectPage key={`${kind} ${name}`} dataset={dataset} kind={kind} name={name} />
      ) : (
        <>
          <SearchPanel dataset={dataset} search={search} />
          {!search && <PostsPanel dataset={dataset} />}
        </>
      )}
    </>
  );
}

function SubjectPage({
  dataset,
  kind,
  name,
}: ViewProps & { kind: (typeof KINDS)[number]; name: string }): ReactNode {
  const asked = { user: false, tag: false, resource: false, page: false, [kind]: true };
  const { data, failure } = useData(SubjectDocument, { dataset: dataset.name, name, ...asked });
  if (failure) return <Problem failure={failure} />;
  if (!data) return <Waiting />;
  const page = kind === "page" ? data.dataset?.page : data.dataset?.[kind]?.page;
  if (!page)
    return (
      <Empty>
        {dataset.name} has no {kind} "{name}". Try searching for it.
      </Empty>
    );
  const { user, resource } = page;
  return (
    <>
      <div className="subject">
        <h2>{describePage(page)}</h2>
        {resource && <OutsideLink url={resource.url ?? resource.key} />}
        {(user ?? resource) && (
          <To place={{ view: "recommend", user: user?.name, resource: resource?.key }}>
            Recommend tags
          </To>
        )}
      </div>
      {page.name ? (
        <Empty>
          This page has a name and lists no posts. The Trails view compares how visitors reach it.
        </Empty>
      ) : (
        <div className="columns">
          <PostsPanel dataset={dataset} filter={filterOf(page)} />
          <div className="stack">
            <TagCloudPanel dataset={dataset} path={page.path} />
            <SimilarPagesPanel dataset={dataset} path={page.path} />
          </div>
        </div>
      )}
    </>
  );
}

function filterOf({ user, tag, resource }: SubjectFragment): PostFilter {
  return {
    user: user && { names: [user.name] },
    tags: tag && { all: [tag.name] },
    resource: resource && { keys: [resource.key] },
  };
}

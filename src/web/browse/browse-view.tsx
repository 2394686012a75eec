import { useState, type ReactNode } from "react";
import { HoldingsDocument } from "../../generated/web/operations.ts";
import { useScope } from "../api/scopes.ts";
import { useData } from "../api/use-data.ts";
import { Field } from "../controls/field.tsx";
import { Form } from "../controls/form.tsx";
import { MostRequestedPanel } from "../datasets/most-requested-panel.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { To, useAddress } from "../state/address.tsx";
import { ListPanel } from "./list-panel.tsx";
import type { ListKind } from "./name-lists.ts";
import { PostsPanel } from "./posts-panel.tsx";
import { SUBJECT_KINDS, SubjectPage } from "./subject-page.tsx";
import "./browse.css";

export function BrowseView({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const mayResearch = useScope("RESEARCH");
  const { data, failure } = useData(HoldingsDocument, { dataset: dataset.name, mayResearch });
  if (!data?.dataset) return failure ? <Problem failure={failure} /> : <Waiting />;
  const { posts, requests, pages } = data.dataset;
  const [hasPosts, hasRequests, hasNamedPages] = [posts, requests, pages].map((list) =>
    Boolean(list?.nodes.length),
  );
  const lists: ListKind[] = hasPosts ? ["users", "tags", "resources"] : [];
  if (hasNamedPages) lists.push("pages");
  const kind = SUBJECT_KINDS.find((kind) => address.get(kind));
  const [name = "", search = ""] = [kind && address.get(kind), address.get("search")];

  return (
    <>
      {lists.length > 0 && <SearchForm key={search} search={search} hasPosts={hasPosts} />}
      {(kind ?? search) && (
        <To className="back" place={{ view: "browse" }}>
          All of {dataset.name}
        </To>
      )}
      {kind ? (
        <SubjectPage key={`${kind} ${name}`} {...{ dataset, kind, name, hasRequests }} />
      ) : (
        <>
          <div className="columns narrow">
            {lists.map((list) => (
              <ListPanel key={list} dataset={dataset} kind={list} search={search} />
            ))}
            {!search && !hasPosts && hasRequests && <MostRequestedPanel dataset={dataset} />}
          </div>
          {!search && hasPosts && <PostsPanel dataset={dataset} />}
          {!hasPosts && !hasRequests && !hasNamedPages && (
            <Empty>
              {dataset.name} has no posts.{" "}
              <To place={{ view: "import", into: dataset.name }}>Import some</To> into it.
            </Empty>
          )}
        </>
      )}
    </>
  );
}

function SearchForm({ search, hasPosts }: { search: string; hasPosts: boolean }): ReactNode {
  const address = useAddress();
  const [text, setText] = useState(search);
  return (
    <Form
      action="Search"
      className="fields search"
      onSubmit={() => address.go({ view: "browse", search: text.trim() })}
    >
      <Field
        className="grow"
        label={hasPosts ? "Find users, tags and resources" : "Find pages"}
        placeholder="A name, or any part of a name or title"
        type="search"
        maxLength={200}
        value={text}
        onChange={setText}
      />
    </Form>
  );
}

import { useState, type ReactNode } from "react";
import { CompletionsDocument } from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { searchFilters } from "../browse/search-filters.ts";
import { Field, Form } from "../parts/form.tsx";
import type { ViewProps } from "../parts/view.ts";

type Request = Readonly<Record<"user" | "resource" | "title", string | undefined>>;

export function RequestForm({
  dataset,
  request,
  onSubmit,
}: ViewProps & { request: Request; onSubmit: (request: Request) => void }): ReactNode {
  const [user, setUser] = useState(request.user ?? "");
  const [resource, setResource] = useState(request.resource ?? "");
  const filters = {
    users: searchFilters(user).users,
    resources: searchFilters(resource).resources,
  };
  const found = useData(CompletionsDocument, { dataset: dataset.name, ...filters }).data?.dataset;
  const users = found?.users.nodes.map(({ name }) => ({ value: name })) ?? [];
  const resources =
    found?.resources.nodes.map(({ key, title }) => ({ value: key, label: title })) ?? [];
  return (
    <Form
      action="Recommend"
      onSubmit={(values) =>
        onSubmit({
          user: values.text("user"),
          resource: values.text("resource"),
          title: values.text("title"),
        })
      }
    >
      <Field
        label="User"
        name="user"
        offers={users}
        placeholder={users.at(0)?.value}
        value={user}
        onChange={({ target }) => setUser(target.value)}
      />
      <Field
        label="Resource"
        name="resource"
        offers={resources}
        placeholder={resources.at(0)?.value}
        value={resource}
        onChange={({ target }) => setResource(target.value)}
      />
      <Field
        className="grow"
        label="Title, for a resource that is new"
        name="title"
        defaultValue={request.title}
      />
    </Form>
  );
}

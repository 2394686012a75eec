import type { ReactNode } from "react";
import {
  SavePostDocument,
  StoredPostDocument,
  type PostInput,
} from "../../generated/web/operations.ts";
import { refresh, run } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Check, Field, Form, type FormValues } from "../parts/form.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Problem } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";

export function SavePostPanel({
  dataset,
  post,
}: ViewProps & { post: Omit<PostInput, "tags"> }): ReactNode {
  const save = useAction(async (values: FormValues) => {
    const tags = [
      ...values.all("kept"),
      ...(values
        .text("tags")
        ?.split(",")
        .filter((tag) => tag.trim()) ?? []),
    ];
    const { savePost } = await run("mutation", SavePostDocument, {
      dataset: dataset.name,
      post: { ...post, tags },
    });
    refresh();
    return savePost.tags.map(({ name }) => name);
  });
  const { user, resource } = post;
  return (
    <QueryPanel
      title="Save a post"
      query={StoredPostDocument}
      variables={{ dataset: dataset.name, user, resource }}
    >
      {({ posts }) => {
        const stored = posts.nodes.at(0)?.tags.map(({ name }) => name) ?? [];
        return (
          <>
            <p className="quiet">
              This changes the data set {dataset.name}. To keep it as it is, derive a copy first.
            </p>
            <Form key={stored.join()} action="Save" onSubmit={save.start} isBusy={save.isBusy}>
              {stored.length > 0 && (
                <fieldset>
                  <legend>Tags that {user} has given it</legend>
                  {stored.map((tag) => (
                    <Check key={tag} label={tag} name="kept" value={tag} defaultChecked />
                  ))}
                </fieldset>
              )}
              <Field
                className="grow"
                label="Tags to add, separated by commas"
                name="tags"
                required={stored.length === 0}
              />
            </Form>
            <Problem failure={save.failure} />
            {save.result && (
              <p role="status" className="outcome">
                Saved with {save.result.join(", ")}. The lists above reflect it.
              </p>
            )}
          </>
        );
      }}
    </QueryPanel>
  );
}

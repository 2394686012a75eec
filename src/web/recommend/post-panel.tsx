import type { ReactNode } from "react";
import { useAction } from "../api/use-action.ts";
import { NameField } from "../browse/name-field.tsx";
import { Chips } from "../controls/chips.tsx";
import { Form } from "../controls/form.tsx";
import { NeedsScope } from "../parts/needs-scope.tsx";
import { Panel } from "../parts/panel.tsx";
import { Reveal } from "../parts/reveal.tsx";
import { Notice, Problem } from "../parts/states.tsx";
import { listed, type ViewProps } from "../parts/view.ts";
import { useDraft } from "../state/use-draft.ts";
import type { TagRequest } from "./request.ts";
import type { DraftPost } from "./use-draft-post.ts";

interface PostProps extends ViewProps {
  readonly request: TagRequest;
  readonly post: DraftPost;
}

export function PostPanel({ dataset, request: { user, resource }, post }: PostProps): ReactNode {
  const [text, setText] = useDraft(`typed tags ${dataset.name}`, "");
  const typed = text.split(",").flatMap((tag) => tag.trim() || []);
  const subject = `the post of ${user} on ${post.stored?.resource?.title ?? resource}`;
  const save = useAction(async () => {
    if (!user || !resource) throw new Error("A post needs a user and a resource. Name both first.");
    if (post.tags.length + typed.length === 0) throw new Error("Pick or type at least one tag.");
    const tags = await post.save(typed);
    setText(undefined);
    return { user, resource, text: `Saved ${subject}, with ${listed(tags)}.` };
  });
  const isSaved =
    save.result?.user === user && save.result?.resource === resource && !post.isChanged;

  function add(tags: readonly string[]): void {
    post.add(tags);
    setText(undefined);
  }

  return (
    <Panel
      title={post.stored?.posts.nodes.length ? "Edit the post" : "Save a post"}
      hint={`Saving changes ${dataset.name}, and new tags get the present time. To keep it as it is, derive a copy first.`}
    >
      <Chips
        label={user && resource ? `Tags of ${subject}` : "Tags"}
        chosen={post.tags.map((tag) => ({ value: tag, label: tag }))}
        onRemove={post.remove}
        empty="Click a suggested tag, or type one."
      />
      <NeedsScope scope="WRITE" action="Saving">
        <Form action="Save" onSubmit={save.start} isBusy={save.isBusy}>
          <NameField
            kind="tags"
            className="grow"
            dataset={dataset}
            label="Add tags"
            placeholder="Separated by commas"
            text={text}
            onChange={setText}
            onPick={(tag) => add([tag])}
            onEnter={() => add(typed)}
          />
        </Form>
      </NeedsScope>
      <Problem failure={save.failure} />
      {save.result && isSaved && (
        <Reveal>
          <Notice tone="success">{save.result.text}</Notice>
        </Reveal>
      )}
    </Panel>
  );
}

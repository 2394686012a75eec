import { useState, type ReactNode } from "react";
import { MergeTagsDocument } from "../../generated/web/operations.ts";
import { refresh, run } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Form } from "../controls/form.tsx";
import { Select } from "../controls/select.tsx";
import { Problem } from "../parts/states.tsx";
import { counted, type ViewProps } from "../parts/view.ts";

interface MergeProps extends ViewProps {
  readonly tags: readonly { readonly name: string; readonly postCount: number }[];
  readonly onMerged: (outcome: string) => void;
}

export function MergeDialog(props: MergeProps): ReactNode {
  const title = `Merge ${props.tags.map(({ name }) => `"${name}"`).join(" and ")}`;
  return (
    <Dialog opener="Merge…" title={title} isInRow>
      {(close) => <MergeForm {...props} close={close} />}
    </Dialog>
  );
}

function MergeForm({
  dataset,
  tags,
  onMerged,
  close,
}: MergeProps & { close: () => void }): ReactNode {
  const byUse = tags.toSorted((left, right) => right.postCount - left.postCount);
  const [into, setInto] = useState(byUse[0].name);
  const merge = useAction(async () => {
    const gone = tags.map(({ name }) => name).filter((name) => name !== into);
    const variables = { dataset: dataset.name, tags: gone, into };
    const { postCount } = (await run("mutation", MergeTagsDocument, variables)).mergeTags;
    close();
    onMerged(`Merged "${gone[0]}" into "${into}", which now has ${counted(postCount, "post")}.`);
    refresh();
  });
  return (
    <>
      <Form action="Merge for good" className="stack" onSubmit={merge.start} isBusy={merge.isBusy}>
        <Select
          label="The name to keep"
          options={byUse.map(({ name, postCount }) => ({
            value: name,
            label: name,
            hint: counted(postCount, "post"),
          }))}
          value={into}
          onChange={setInto}
        />
        <p className="quiet">
          This changes the posts, pages and requests of {dataset.name}, and cannot be undone. To
          keep the original, derive a copy first.
        </p>
      </Form>
      <Problem failure={merge.failure} />
    </>
  );
}

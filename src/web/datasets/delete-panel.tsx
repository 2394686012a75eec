import { useState, type ReactNode } from "react";
import { DeleteDatasetDocument } from "../../generated/web/operations.ts";
import { run } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { Form } from "../controls/form.tsx";
import { forgetJobsOf } from "../jobs/job-store.ts";
import { Panel } from "../parts/panel.tsx";
import { Problem } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { forgetPlacesOf } from "../state/last-places.ts";

export function DeletePanel({ dataset: { name } }: ViewProps): ReactNode {
  return (
    <Panel title="Delete" hint={`Removes ${name} with its runs and models. This cannot be undone.`}>
      <Dialog opener="Delete…" title={`Delete ${name}`}>
        <DeleteForm name={name} />
      </Dialog>
    </Panel>
  );
}

function DeleteForm({ name }: { name: string }): ReactNode {
  const [typed, setTyped] = useState("");
  const remove = useAction(async () => {
    if (typed.trim() !== name) throw new Error(`To delete this data set, type "${name}".`);
    await run("mutation", DeleteDatasetDocument, { name });
    // Another data set may get its name, and must not show its results.
    forgetJobsOf(name);
    forgetPlacesOf(name);
    // A full load, so that nothing of the deleted data set is asked for again.
    location.assign("/?view=datasets&tab=all");
  });
  return (
    <>
      <Form action="Delete for good" onSubmit={remove.start} isBusy={remove.isBusy}>
        <Field
          className="grow"
          label="Type its name"
          required
          autoFocus
          value={typed}
          onChange={setTyped}
        />
      </Form>
      <Problem failure={remove.failure} />
    </>
  );
}

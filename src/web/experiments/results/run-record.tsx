import type { ReactNode } from "react";
import {
  DeleteRunDocument,
  PlanOfRunDocument,
  type DescribedMetricFragment,
} from "../../../generated/web/operations.ts";
import { refresh, run as send } from "../../api/client.ts";
import { useAction } from "../../api/use-action.ts";
import { Dialog } from "../../controls/dialog.tsx";
import { Form } from "../../controls/form.tsx";
import { download } from "../../parts/downloads.tsx";
import { useProvenance } from "../../parts/provenance.ts";
import { Notice, Problem } from "../../parts/states.tsx";
import { listed } from "../../parts/view.ts";
import { useAddress } from "../../state/address.tsx";
import { placeOfPlan } from "../setup/setup.ts";
import { algorithmsOf, finishOf, protocolOf, type Run } from "./run.ts";

interface RecordProps {
  readonly run: Run;
  readonly metrics: readonly DescribedMetricFragment[];
}

/** What a run was, with its manifest, and the ways to build on it or delete it. */
export function RunRecord({ run, metrics }: RecordProps): ReactNode {
  const { id, dataset, manifest } = run;
  const address = useAddress();
  const { fileName } = useProvenance("manifest", { Run: id });
  const copy = useAction(async () => {
    const { manifestPlan } = await send("query", PlanOfRunDocument, { manifest });
    address.change(placeOfPlan(metrics, manifestPlan));
    return manifestPlan;
  });
  const remove = useAction(async () => {
    await send("mutation", DeleteRunDocument, { dataset: dataset.name, id });
    const others = address.list("run")?.filter((other) => other !== String(id));
    address.change({ run: others?.length ? others : undefined });
    refresh();
  });
  return (
    <section className="stack" aria-label={`Run ${id}`}>
      <p>
        <strong>Run {id}</strong> finished on {finishOf(run)} UTC. It scored{" "}
        {listed(algorithmsOf(run))}: {protocolOf(run)}. Its manifest holds every setting and seed,
        and a fingerprint of the data.
      </p>
      <div className="fields">
        <button type="button" onClick={() => download(`${fileName}.json`, manifest)}>
          Download the manifest
        </button>
        <button type="button" onClick={() => copy.start()}>
          Copy its settings to the form
        </button>
        <Dialog opener="Delete…" title={`Delete run ${id}`}>
          <Form
            className="stack"
            action="Delete for good"
            onSubmit={remove.start}
            isBusy={remove.isBusy}
          >
            <p>Its results go. The data set stays as it is.</p>
          </Form>
          <Problem failure={remove.failure} />
        </Dialog>
      </div>
      {copy.result && (
        <Notice tone="success">The settings of run {id} were copied to the form.</Notice>
      )}
      <Problem failure={copy.failure} />
    </section>
  );
}

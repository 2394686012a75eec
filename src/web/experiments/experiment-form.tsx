import type { ReactNode } from "react";
import {
  AlgorithmsDocument,
  RunExperimentDocument,
  type Algorithm,
  type RunExperimentMutationVariables,
  type SplitName,
} from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";
import { useAction } from "../api/use-action.ts";
import { useData } from "../api/use-data.ts";
import { Checks, Choice, Field, Form } from "../parts/form.tsx";
import { startJob } from "../parts/job.tsx";
import { Panel } from "../parts/panel.tsx";
import { Problem } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { SPLITS } from "./splits.ts";

const FIRST_CHOSEN = ["MP", "MP_UR", "GIRPTM", "BLL_C", "THREE_LT_MPR"];

export function ExperimentForm({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const { data, failure } = useData(AlgorithmsDocument, {});
  const named = address.list("algorithm") ?? [];
  const chosen = named.length > 0 ? named : FIRST_CHOSEN;
  const split = (address.get("split") ?? "LEAVE_LAST_OUT") as SplitName;
  const number = (name: string): number | undefined => (address.list(name) ?? []).map(Number).at(0);
  const bound = (name: string): object => ({
    value: address.get(name) ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      address.change({ [name]: target.value }, { replace: true }),
  });

  const hasShare = split !== "LEAVE_LAST_OUT";
  const variables: RunExperimentMutationVariables = {
    dataset: dataset.name,
    recommenders: chosen.map((algorithm) => ({ algorithm: algorithm as Algorithm })),
    protocol: {
      split,
      testShare: hasShare ? (number("percent") ?? 20) / 100 : undefined,
      minUserPosts: number("minUserPosts"),
      core: number("core"),
    },
  };
  const start = useAction(async () =>
    address.change({ job: await startJob(RunExperimentDocument, variables), run: null }),
  );
  return (
    <Panel title="New experiment" behind={{ query: RunExperimentDocument, variables }}>
      <Form action="Run" onSubmit={() => start.start()} isBusy={start.isBusy}>
        <Checks
          legend="Algorithms"
          values={data?.algorithms.map(({ name }) => name) ?? []}
          chosen={chosen}
          onChange={(algorithm) => address.change({ algorithm }, { replace: true })}
        />
        <Choice label="Split" options={SPLITS} {...bound("split")} value={split} />
        {hasShare && (
          <Field
            label="% tested"
            type="number"
            min={1}
            max={99}
            placeholder="20"
            {...bound("percent")}
          />
        )}
        <Field
          label="Least posts of a scored user"
          type="number"
          min={1}
          placeholder={split === "TIME_CUT" ? "1" : "2"}
          {...bound("minUserPosts")}
        />
        <Field label="p-core" type="number" min={1} {...bound("core")} />
      </Form>
      <Problem failure={failure ?? start.failure} />
    </Panel>
  );
}

import type { ReactNode } from "react";
import {
  ExperimentPreviewDocument,
  type ExperimentPreviewQueryVariables,
} from "../../../generated/web/operations.ts";
import { describeProtocol, type Protocol } from "../../../reports/evaluation/wording.ts";
import { useData } from "../../api/use-data.ts";
import { Problem } from "../../parts/states.tsx";
import { count, counted } from "../../parts/view.ts";

/** What Run would do, in words, or why it would be refused. */
export function Preview({ variables }: { variables: ExperimentPreviewQueryVariables }): ReactNode {
  const { data, failure, isLoading } = useData(ExperimentPreviewDocument, variables);
  if (failure) return <Problem failure={failure} />;
  const split = data?.dataset?.split;
  return (
    <p className="results preview" aria-busy={isLoading} aria-live="polite">
      {split
        ? `This tests ${counted(split.testPosts, "post")} of ${variables.dataset} and trains on ` +
          `${count(split.trainingPosts)}: ${describeProtocol(data.experimentPlan.protocol as Protocol)}.`
        : "Splitting the posts…"}
    </p>
  );
}

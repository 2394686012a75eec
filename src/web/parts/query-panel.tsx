import type { ReactNode } from "react";
import type { AnyVariables, TypedDocumentNode } from "urql";
import { useData } from "../api/use-data.ts";
import { Panel, type PanelProps } from "./panel.tsx";
import { Results } from "./results.tsx";
import { Empty } from "./states.tsx";

interface QueryPanelProps<Fields, Variables> extends Pick<
  PanelProps,
  "title" | "hint" | "controls"
> {
  readonly query: TypedDocumentNode<{ readonly dataset: Fields | null }, Variables>;
  readonly variables: Variables;
  /** Says why the first answer may take a while. */
  readonly waiting?: string;
  readonly children: (dataset: Fields) => ReactNode;
}

/** A panel that shows the `Results` of one query about a data set. */
export function QueryPanel<Fields, Variables extends AnyVariables>({
  query,
  variables,
  waiting,
  children,
  ...panel
}: QueryPanelProps<Fields, Variables>): ReactNode {
  const loading = useData(query, variables);
  return (
    <Panel {...panel} behind={{ query, variables }} isBusy={loading.isLoading}>
      <Results of={loading} waiting={waiting}>
        {({ dataset }) =>
          dataset ? children(dataset) : <Empty>This data set has been deleted.</Empty>
        }
      </Results>
    </Panel>
  );
}

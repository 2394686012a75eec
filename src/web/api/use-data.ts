import { useMemo } from "react";
import { useQuery, type AnyVariables, type TypedDocumentNode } from "urql";
import { failureOf, useRevision, type Failure } from "./client.ts";

export interface Loading<Data> {
  /** While new data loads, the earlier data. */
  readonly data: Data | undefined;
  readonly failure: Failure | undefined;
  readonly isLoading: boolean;
  readonly reload: () => void;
}

export function useData<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  pause: boolean = false,
): Loading<Data> {
  const revision = useRevision();
  // A new context makes urql run the query again.
  const context = useMemo(() => ({ revision }), [revision]);
  const [{ data, error, fetching }, reload] = useQuery({ query, variables, context, pause });
  return { data, failure: error && failureOf(error), isLoading: fetching, reload };
}

import { useEffect, useState } from "react";
import { createRequest, type AnyVariables, type TypedDocumentNode } from "urql";
import { client, failureOf, useRevision, type Failure } from "./client.ts";

export interface Loading<Data, Variables> {
  /** The last good answer. It stays while another loads, and if that one fails. */
  readonly data: Data | undefined;
  /** What `data` answers, which may be an earlier question than the current one. */
  readonly answered: Variables | undefined;
  readonly failure: Failure | undefined;
  readonly isLoading: boolean;
}

/** Runs a query, and again whenever its variables change or something was written. */
export function useData<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  pause: boolean = false,
): Loading<Data, Variables> {
  const revision = useRevision();
  const question = pause ? undefined : `${revision} ${createRequest(query, variables).key}`;
  const [last, setLast] = useState<Partial<Loading<Data, Variables>> & { question?: string }>({});

  useEffect(() => {
    if (!question) return undefined;
    const request = client.query(query, variables).subscribe(({ data, error, stale }) => {
      // The client repeats an answer, marked so, when another part of the page asks the same.
      if (stale) return;
      setLast((earlier) =>
        error
          ? { ...earlier, question, failure: failureOf(error) }
          : { question, data, answered: variables },
      );
    });
    // This aborts the request, and so the server stops work that nobody waits for.
    return () => request.unsubscribe();
    // oxlint-disable-next-line react/exhaustive-deps -- `question` stands for the other two.
  }, [question]);

  const isAnswered = last.question === question;
  return {
    data: last.data,
    answered: last.answered,
    failure: isAnswered ? last.failure : undefined,
    isLoading: !pause && !isAnswered,
  };
}

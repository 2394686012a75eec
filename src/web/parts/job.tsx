import { useEffect, type ReactNode } from "react";
import { stringifyDocument, type TypedDocumentNode } from "urql";
import {
  CancelJobDocument,
  JobDocument,
  StartJobDocument,
} from "../../generated/web/operations.ts";
import { refresh, run } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useData } from "../api/use-data.ts";
import { Empty, Problem, Waiting } from "./states.tsx";

const POLL_MILLISECONDS = 300;

/** Runs an operation in the background, where it outlives this tab, and gives the job's id. */
export async function startJob<Variables>(
  document: TypedDocumentNode<unknown, Variables>,
  variables: Variables,
): Promise<string> {
  return (
    await run("mutation", StartJobDocument, { query: stringifyDocument(document), variables })
  ).startJob.id;
}

interface JobResponse<Data> {
  readonly data: Data;
  readonly errors?: readonly { readonly message: string }[];
}

/** A job's progress with a way to cancel it, and then what `children` makes of its data. */
export function Job<Data>({
  id,
  children,
}: {
  id: string;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, failure, isLoading } = useData(JobDocument, { id });
  const cancel = useAction(() => run("mutation", CancelJobDocument, { id }));
  const status = data?.job?.status;
  const isUnderWay = status === "QUEUED" || status === "RUNNING";

  useEffect(() => {
    const timer = isUnderWay && !isLoading ? setTimeout(refresh, POLL_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isUnderWay, isLoading]);
  // It may have changed a data set, or stored a run.
  useEffect(() => (status === "SUCCEEDED" ? refresh() : undefined), [status]);

  if (failure) return <Problem failure={failure} />;
  if (!data) return <Waiting />;
  if (!data.job) return <Empty>This result has expired. Start it again.</Empty>;
  if (status === "CANCELLED") return <Empty>Cancelled. Nothing was stored.</Empty>;
  if (!isUnderWay) {
    const response = data.job.response as JobResponse<Data>;
    return response.errors ? <Problem failure={response.errors[0]} /> : children(response.data);
  }
  const { step, progress } = data.job;
  return (
    <div className="progress">
      <progress aria-label="Progress" value={step ? progress : undefined} />
      <span role="status">
        {step ?? (status === "QUEUED" ? "Waiting in the queue…" : "Starting…")}
      </span>
      <button type="button" onClick={() => cancel.start()}>
        Cancel
      </button>
      <Problem failure={cancel.failure} />
    </div>
  );
}

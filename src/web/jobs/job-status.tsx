import type { ReactNode } from "react";
import { ignoreSecondClick } from "../controls/form.tsx";
import { Reveal } from "../parts/reveal.tsx";
import { Notice, Problem } from "../parts/states.tsx";
import type { Job } from "./use-job.ts";

type AnyJob = Omit<Job<unknown, unknown>, "start">;

/** A job's progress with Cancel, and afterwards how it ended, unless it simply succeeded. */
export function JobStatus({ job }: { job: AnyJob }): ReactNode {
  const ending = endingOf(job);
  return (
    <>
      {job.isUnderWay && (
        <Reveal className="progress">
          <progress
            aria-label={job.record?.title}
            value={job.state?.step ? job.state.progress : undefined}
          />
          <span role="status">{stepOf(job)}</span>
          <button type="button" onClickCapture={ignoreSecondClick} onClick={job.cancel}>
            Cancel
          </button>
        </Reveal>
      )}
      {ending && <Notice>{ending}</Notice>}
      <Problem failure={job.failure} />
    </>
  );
}

function stepOf({ record, state }: AnyJob): string {
  if (record?.isCancelAsked) return "Cancelling…";
  if (!record?.id) return "Sending…";
  return state?.step ?? (state?.status === "QUEUED" ? "Waiting in the queue…" : "Starting…");
}

function endingOf({ record, state }: AnyJob): string | undefined {
  if (state === null) return "This result has expired. Start it again.";
  const hasStored = state !== undefined && state.stored.length > 0;
  if (state?.status === "CANCELLED")
    return hasStored
      ? "Cancelled, but what it had finished is stored."
      : "Cancelled. Nothing was stored.";
  if (state?.status !== "SUCCEEDED" || !record?.isCancelAsked) return undefined;
  return `It finished before it could be cancelled${hasStored ? ", and its result is stored" : ""}.`;
}

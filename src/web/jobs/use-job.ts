import { useEffect } from "react";
import type { Failure } from "../api/client.ts";
import {
  cancelInSlot,
  forgetJob,
  startInSlot,
  updateRecord,
  useJobNews,
  useJobRecords,
  type JobNews,
  type JobRecord,
  type JobRequest,
} from "./job-store.ts";

/** The latest job of one kind, such as an import. */
export interface Job<Data, Input> {
  /** Does nothing while the slot's job is under way. */
  readonly start: (request: JobRequest<Input>) => void;
  readonly cancel: () => void;
  /** Takes a finished job's outcome off the screen. */
  readonly forget: () => void;
  readonly isUnderWay: boolean;
  /** What it answered or stored, with the input that it was started with. */
  readonly result?: { readonly data: Data; readonly input: Input };
  readonly failure?: Failure;
  readonly record?: JobRecord;
  readonly state?: JobNews["job"];
}

interface JobResponse<Data> {
  readonly data?: Data | null;
  readonly errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

/**
 * The job in a slot, such as `experiment lastfm`. `onResult` runs once for a job that has a result:
 * when it finishes or, if the view was closed then, when the view is opened again.
 */
export function useJob<Data, Input = undefined>(
  slot: string,
  onResult?: (data: Data, input: Input) => void,
): Job<Data, Input> {
  const record = useJobRecords((records) => records[slot]);
  const news = useJobNews((all) => (record ? all[slot] : undefined));
  const state = news?.job;
  const { data, errors } = (state?.response ?? {}) as JobResponse<Data>;
  // A job that was cancelled or failed late has still stored what `stored` lists.
  const hasResult = data && state && (state.status === "SUCCEEDED" || state.stored.length > 0);
  const result = hasResult ? { data, input: record?.input as Input } : undefined;
  const error = state?.status === "FAILED" ? errors?.at(0) : undefined;

  useEffect(() => {
    const hasNews = state !== undefined || news?.failure;
    if (!record?.isFinished || record.isSeen || !hasNews) return;
    updateRecord(slot, { isSeen: true });
    if (result) onResult?.(result.data, result.input);
  });

  return {
    start: (request) => void startInSlot(slot, request),
    cancel: () => void cancelInSlot(slot),
    forget: () => record?.isFinished && forgetJob(slot),
    isUnderWay: record !== undefined && !record.isFinished,
    result,
    failure: news?.failure ?? (error && { message: error.message, code: error.extensions?.code }),
    record,
    state,
  };
}

import { stringifyDocument, type TypedDocumentNode } from "urql";
import { create } from "zustand";
import {
  CancelJobDocument,
  JobDocument,
  StartJobDocument,
  type JobQuery,
} from "../../generated/web/operations.ts";
import { needsToken, refresh, run, type Failure } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import type { Place } from "../state/address.tsx";
import { tabStore, type TabStore } from "../state/tab-store.ts";

const POLL_MILLISECONDS = 300;
const RETRY_MILLISECONDS = 2000;

/** What a view says about a job when it starts one. */
export interface JobRequest<Input> {
  /** Names it in the header, such as "Import of bookmarks". */
  readonly title: string;
  /** The view that shows it, to which the header links. */
  readonly place: Place;
  /** What it was asked, as JSON. Captions are made from this, since the form may have changed. */
  readonly input: Input;
  /** Starts it on the server, and gives its id. */
  readonly send: () => Promise<string>;
}

/** What the tab remembers of the latest job in a slot. */
export interface JobRecord extends Omit<JobRequest<unknown>, "send"> {
  /** Missing until the server has taken the job. */
  readonly id?: string;
  readonly isCancelAsked?: boolean;
  readonly isFinished?: boolean;
  /** Whether its view has been open since it finished. */
  readonly isSeen?: boolean;
}

/** What the server last said. A job that has expired is null. */
export interface JobNews {
  readonly job?: JobQuery["job"];
  readonly failure?: Failure;
}

/** Jobs are held here and not in the views, so that they are followed whichever view is open. */
export const useJobRecords: TabStore<JobRecord> = tabStore("jobs");
export const useJobNews = create<Readonly<Record<string, JobNews | undefined>>>(() => ({}));

/** Runs an operation in the background, where it outlives this tab, and gives the job's id. */
export async function startJob<Variables>(
  document: TypedDocumentNode<unknown, Variables>,
  variables: Variables,
): Promise<string> {
  const query = stringifyDocument(document);
  return (await run("mutation", StartJobDocument, { query, variables })).startJob.id;
}

/** A slot holds one job at a time, so a double click starts one. */
export async function startInSlot(
  slot: string,
  { send, ...request }: JobRequest<unknown>,
): Promise<void> {
  const earlier = recordIn(slot);
  if (earlier && !earlier.isFinished) return;
  useJobNews.setState({ [slot]: {} });
  useJobRecords.setState({ [slot]: request });
  try {
    const id = await send();
    updateRecord(slot, { id });
    if (recordIn(slot)?.isCancelAsked) void cancelInSlot(slot);
    void follow(slot, id);
  } catch (failure) {
    useJobNews.setState({ [slot]: { failure: failure as Failure } });
    updateRecord(slot, { isFinished: true });
  }
}

export async function cancelInSlot(slot: string): Promise<void> {
  const id = recordIn(slot)?.id;
  updateRecord(slot, { isCancelAsked: true });
  if (!id) return;
  // If the server was not reached, the job goes on, and Cancel can be pressed again.
  await run("mutation", CancelJobDocument, { id }).catch(() =>
    updateRecord(slot, { isCancelAsked: false }),
  );
}

export function updateRecord(slot: string, changes: Partial<JobRecord>): void {
  const record = recordIn(slot);
  if (record) useJobRecords.setState({ [slot]: { ...record, ...changes } });
}

export function forgetJob(slot: string): void {
  useJobRecords.setState({ [slot]: undefined });
}

/** Forgets the finished jobs that a data set's views would show. An import's input is its name. */
export function forgetJobsOf(dataset: string): void {
  for (const [slot, record] of Object.entries(useJobRecords.getState()))
    if (record?.isFinished && [record.place.dataset, record.input].includes(dataset))
      forgetJob(slot);
}

/** Takes up the jobs from before a reload, and reads them again whenever the token changes. */
export function followJobs(): void {
  const followAll = (): void => {
    for (const [slot, record] of Object.entries(useJobRecords.getState())) {
      useJobNews.setState({ [slot]: {} });
      if (record?.id) void follow(slot, record.id);
      else forgetJob(slot);
    }
  };
  followAll();
  useSession.subscribe(({ token }, earlier) => token !== earlier.token && followAll());
}

async function follow(slot: string, id: string): Promise<void> {
  const { token } = useSession.getState();
  for (;;) {
    const news: JobNews = await run("query", JobDocument, { id }).catch((failure: Failure) => ({
      failure,
    }));
    if (recordIn(slot)?.id !== id || useSession.getState().token !== token) return;
    useJobNews.setState({ [slot]: news });
    if (hasEnded(news)) break;
    // It seemed over while the token was missing.
    if (news.job && recordIn(slot)?.isFinished)
      updateRecord(slot, { isFinished: false, isSeen: false });
    const pause = news.failure ? RETRY_MILLISECONDS : POLL_MILLISECONDS;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  if (recordIn(slot)?.isFinished) return;
  // It may have changed a data set, or stored a run.
  refresh();
  updateRecord(slot, { isFinished: true });
}

function hasEnded({ job, failure }: JobNews): boolean {
  if (failure) return needsToken(failure);
  return job?.status !== "QUEUED" && job?.status !== "RUNNING";
}

function recordIn(slot: string): JobRecord | undefined {
  return useJobRecords.getState()[slot];
}

import type { Context } from "../api/context.ts";
import { runOperation, type Variables } from "../api/run-operation.ts";
import { FolkscopeError, type ErrorCode } from "../basics/errors.ts";
import { noSuchDataset } from "../store/datasets.ts";
import { say } from "./terminal.ts";

export interface Placement {
  /** Whether the operation is left to the processes that take jobs. */
  readonly queue?: boolean;
}

/** The data that an operation gives. Its notices are printed, and its first error is thrown. */
export async function queryData<Data>(
  context: Context,
  source: string,
  variables?: Variables,
  { queue }: Placement = {},
): Promise<Data> {
  const run = queue ? (await import("./run-as-job.ts")).runAsJob : runOperation;
  const { data, errors, extensions } = await run(context, source, variables);
  if (errors) throw new FolkscopeError(errors[0].extensions?.code as ErrorCode, errors[0].message);
  for (const notice of (extensions?.notices ?? []) as string[]) say(notice);
  return data as Data;
}

/** Like `queryData`, for a query that selects `dataset(name: $dataset)`, which has to exist. */
export async function queryDataset<Fields>(
  context: Context,
  source: string,
  variables: Variables & { readonly dataset: string },
  placement?: Placement,
): Promise<Fields> {
  const { dataset } = await queryData<{ dataset: Fields | null }>(
    context,
    source,
    variables,
    placement,
  );
  if (dataset === null) throw await noSuchDataset(context.database.pool, variables.dataset);
  return dataset;
}

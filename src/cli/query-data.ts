import type { Context } from "../api/context.ts";
import { runOperation, type Variables } from "../api/run-operation.ts";
import { FolkscopeError, type ErrorCode } from "../basics/errors.ts";
import { noSuchDataset } from "../store/datasets.ts";

/** The data that an operation gives. Its first error is thrown. */
export async function queryData<Data>(
  context: Context,
  source: string,
  variables?: Variables,
): Promise<Data> {
  const { data, errors } = await runOperation(context, source, variables);
  if (errors) throw new FolkscopeError(errors[0].extensions?.code as ErrorCode, errors[0].message);
  return data as Data;
}

/** The same for a query that selects `dataset(name: $dataset)`, which has to exist. */
export async function queryDataset<Fields>(
  context: Context,
  source: string,
  variables: Variables & { readonly dataset: string },
): Promise<Fields> {
  const { dataset } = await queryData<{ dataset: Fields | null }>(context, source, variables);
  if (dataset === null) throw await noSuchDataset(context.database.pool, variables.dataset);
  return dataset;
}

import { graphql, type FormattedExecutionResult } from "graphql";
import type { Context } from "./context.ts";
import { presentError } from "./present-error.ts";
import { schema } from "./schema.ts";

export type Variables = Readonly<Record<string, unknown>>;

/** Runs one operation without HTTP, as the command line does. */
export async function runOperation(
  context: Context,
  source: string,
  variables?: Variables,
): Promise<FormattedExecutionResult> {
  const { data, errors } = await graphql({
    schema,
    source,
    variableValues: variables,
    contextValue: context,
  });
  return {
    errors: errors?.map((error) => presentError(error.toJSON(), error, context.reportFault)),
    data,
  };
}

import {
  execute,
  locatedError,
  parse,
  validate,
  type ExecutionResult,
  type FormattedExecutionResult,
} from "graphql";
import { FolkscopeError } from "../basics/errors.ts";
import type { Context } from "./context.ts";
import { checkPageSizes } from "./limits/check-cost.ts";
import { Operation, type Variables } from "./limits/operation.ts";
import { presentResult } from "./present-error.ts";
import { schema } from "./schema.ts";

export type { Variables };

/** Runs one operation without HTTP and its limits, as the command line and jobs do. */
export async function runOperation(
  context: Context,
  source: string,
  variables?: Variables,
): Promise<FormattedExecutionResult> {
  const run = async (): Promise<ExecutionResult> => {
    const document = parse(source);
    const errors = validate(schema, document);
    if (errors.length > 0) return { errors };
    const operation = Operation.of(schema, document, undefined, variables);
    if (operation) {
      refuseSubscription(operation);
      checkPageSizes(operation);
    }
    return execute({ schema, document, variableValues: variables, contextValue: context });
  };
  const result = await run().catch((error: unknown) => ({
    errors: [locatedError(error, undefined)],
  }));
  return presentResult(result, context.reportFault);
}

/** An executor would run one as a query, and fail on the event that is not there. */
export function refuseSubscription({ isSubscription }: Operation): void {
  if (!isSubscription) return;
  const message = "A subscription is a stream. POST it to a server's /graphql/stream.";
  throw new FolkscopeError("BAD_USER_INPUT", message);
}

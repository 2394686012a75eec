import { locatedError, type ExecutionResult, type FormattedExecutionResult } from "graphql";
import { FolkscopeError } from "../basics/errors.ts";
import type { Context } from "./context.ts";
import { admit } from "./execution/admit.ts";
import { executeOperation, type Executor } from "./execution/execute.ts";
import { InvalidOperation, Operation, type Variables } from "./execution/operation.ts";
import { presentResult } from "./present-error.ts";
import { schema } from "./schema.ts";

export type { Variables };

/** Runs one operation without HTTP, as the command line does. */
export async function runOperation(
  context: Context,
  source: string,
  variables?: Variables,
): Promise<FormattedExecutionResult> {
  const read = (): Operation => Operation.read(context, schema, source, { variables });
  return presentResult(await answer(context, read), context.reportFault);
}

/** Reads, admits and runs a query or a mutation. One that is refused has errors and no `data`. */
export function answer(
  context: Context,
  read: () => Operation,
  compiledFor?: (operation: Operation) => Executor | undefined,
): ExecutionResult | Promise<ExecutionResult> {
  let operation: Operation;
  try {
    operation = read();
    if (operation.kind === "subscription") {
      const message = "A subscription is a stream. POST it to a server's /graphql/stream.";
      throw new FolkscopeError("BAD_USER_INPUT", message);
    }
    admit(operation, context);
  } catch (error) {
    return refusalOf(error);
  }
  return executeOperation(context, operation, { compiled: compiledFor?.(operation) });
}

export function refusalOf(error: unknown): ExecutionResult {
  return {
    errors: error instanceof InvalidOperation ? error.errors : [locatedError(error, undefined)],
  };
}

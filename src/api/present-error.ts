import {
  GraphQLError,
  type ExecutionResult,
  type FormattedExecutionResult,
  type GraphQLFormattedError,
} from "graphql";
import { FolkscopeError } from "../basics/errors.ts";
import type { Services } from "../compute/services.ts";
import { asOutage } from "../store/outage.ts";

/** An error as a client sees it. A fault is reported to the operator; the client learns nothing of it. */
export function presentError(
  { message, locations, path, extensions }: GraphQLFormattedError,
  error: unknown,
  reportFault: Services["reportFault"],
): GraphQLFormattedError {
  const cause = causeOf(error);
  if (cause instanceof FolkscopeError)
    return { message, locations, path, extensions: { code: cause.code } };
  // One with a path is the executor's own complaint about what a resolver returned.
  if (cause instanceof GraphQLError && !path) {
    const isUncoded = !extensions?.code || extensions.code === "INTERNAL_SERVER_ERROR";
    return { message, locations, extensions: isUncoded ? { code: "BAD_USER_INPUT" } : extensions };
  }
  reportFault(cause);
  const outage = asOutage(cause);
  return {
    message: outage?.message ?? "Folkscope failed unexpectedly. Its log has the details.",
    locations,
    path,
    extensions: { code: outage?.code ?? "INTERNAL_SERVER_ERROR" },
  };
}

/** What a resolver threw, from inside the errors that locate it. */
export function causeOf(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError
    ? causeOf(error.originalError)
    : error;
}

export function presentResult(
  { data, errors, extensions }: ExecutionResult,
  reportFault: Services["reportFault"],
): FormattedExecutionResult {
  return {
    errors: errors?.map((error) => presentError(error.toJSON(), error, reportFault)),
    data,
    extensions,
  };
}

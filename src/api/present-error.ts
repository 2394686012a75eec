import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { FolkscopeError } from "../basics/errors.ts";
import type { Services } from "../compute/services.ts";

/** An error as a client sees it. A fault is reported to the operator; the client learns nothing of it. */
export function presentError(
  formatted: GraphQLFormattedError,
  error: unknown,
  reportFault: Services["reportFault"],
): GraphQLFormattedError {
  let cause = error;
  while (cause instanceof GraphQLError && cause.originalError) cause = cause.originalError;
  if (cause instanceof FolkscopeError) return { ...formatted, extensions: { code: cause.code } };
  if (cause instanceof GraphQLError) {
    return { ...formatted, extensions: { code: "BAD_USER_INPUT", ...formatted.extensions } };
  }
  reportFault(cause);
  return {
    ...formatted,
    message: "Folkscope failed unexpectedly. Its log has the details.",
    extensions: { code: "INTERNAL_SERVER_ERROR" },
  };
}

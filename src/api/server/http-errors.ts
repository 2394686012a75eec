import type { FastifyError, FastifyInstance } from "fastify";
import { GraphQLError } from "graphql";
import { FolkscopeError, type ErrorCode } from "../../basics/errors.ts";
import type { Services } from "../../compute/services.ts";
import { asOutage } from "../../store/outage.ts";
import { pastLimit } from "../limits/limits.ts";
import { presentError } from "../present-error.ts";

export const HTTP_STATUS: Readonly<Record<ErrorCode, number>> = {
  BAD_USER_INPUT: 400,
  BAD_FILE: 400,
  LIMIT_EXCEEDED: 400,
  CANCELLED: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  INSUFFICIENT_DATA: 422,
  ANSWER_LOST: 410,
  UNAVAILABLE: 503,
};

/** Every route fails as GraphQL does, with `errors` that have a message and a code. */
export function answerErrorsAsGraphQL(app: FastifyInstance, { reportFault }: Services): void {
  app.setNotFoundHandler(() => {
    throw new FolkscopeError(
      "NOT_FOUND",
      "There is nothing at this address. GraphQL is at /graphql.",
    );
  });
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const { statusCode } = error;
    let cause: Error = error;
    if (statusCode === 413)
      cause = pastLimit("The body's size in bytes", request.routeOptions.bodyLimit);
    else if (statusCode && statusCode < 500 && !(cause instanceof FolkscopeError))
      cause = new GraphQLError(error.message);
    const known = cause instanceof FolkscopeError ? cause : asOutage(cause);
    const status = statusCode ?? (known ? HTTP_STATUS[known.code] : 500);
    if (status === 401) reply.header("www-authenticate", "Bearer");
    reply.removeHeader("content-disposition").type("application/json");
    return reply
      .status(status)
      .send({ errors: [presentError({ message: cause.message }, cause, reportFault)] });
  });
}

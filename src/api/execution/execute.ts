import { execute, locatedError, type ExecutionResult } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { OutOfTime } from "../../compute/memory/cache.ts";
import type { Context } from "../context.ts";
import { ChangedWhileRead } from "../entities/load-entity.ts";
import { pastLimit } from "../limits/limits.ts";
import { withNotices } from "../notices.ts";
import { Guard, type GuardedContext } from "./guard.ts";
import type { Operation } from "./operation.ts";
import { requireStillPublic } from "./private-datasets.ts";

/**
 * A snapshot in memory can be newer than the transaction's version, so even such a read may need
 * retries.
 */
const MAX_READS_AT_ONE_VERSION = 5;

export type Executor = (context: GuardedContext) => ExecutionResult | Promise<ExecutionResult>;

export interface ExecuteOptions {
  /** A faster executor for a query. Only its answers with no error are used. */
  readonly compiled?: Executor;
  /** A subscription's event. */
  readonly rootValue?: unknown;
}

/** The one way in which an operation runs: for HTTP, subscriptions, jobs and the command line. */
export async function executeOperation(
  context: Context,
  operation: Operation,
  { compiled, rootValue }: ExecuteOptions = {},
): Promise<ExecutionResult> {
  const { schema, document, node, kind, givenVariables: variableValues } = operation;
  const operationName = node.name?.value;
  const interpreted: Executor = (contextValue) =>
    execute({ schema, document, operationName, variableValues, rootValue, contextValue });
  const seconds = kind === "query" ? context.client?.timeLimitSeconds : undefined;
  const deadline = seconds === undefined ? undefined : performance.now() + seconds * 1000;

  if (compiled) {
    const { result, isFinal } = await runGuarded(context, operation, compiled, deadline);
    // graphql-jit and graphql-js differ in which errors they report, so only one of them does.
    if (isFinal) return result;
  }
  let { result } = await runGuarded(context, operation, interpreted, deadline);
  for (let reads = 0; kind === "query" && reads < MAX_READS_AT_ONE_VERSION; reads++) {
    if (!result.errors?.some(({ originalError }) => originalError instanceof ChangedWhileRead))
      break;
    const share = context.client && { client: context.client.name };
    ({ result } = await context.database
      .for({ share })
      .atOneVersion(context.signal, (database) =>
        runGuarded({ ...context, database }, operation, interpreted, deadline),
      ));
  }
  return result;
}

interface Run {
  readonly result: ExecutionResult;
  /** Whether any other executor would have answered the same. */
  readonly isFinal: boolean;
}

async function runGuarded(
  context: Context,
  operation: Operation,
  executor: Executor,
  deadline: number | undefined,
): Promise<Run> {
  let stop = (_reason: unknown): void => {};
  const guard = new Guard(context, operation, (reason) => stop(reason));
  const timer =
    deadline && setTimeout(() => guard.stop(tooSlow(context)), deadline - performance.now());

  let result: ExecutionResult | undefined;
  try {
    result = await new Promise<ExecutionResult>((resolve, reject) => {
      stop = reject;
      Promise.resolve(executor(guard.context)).then(resolve, reject);
    });
    if (guard.hasWaited && !context.scopes.has("RESEARCH")) await requireStillPublic(guard.context);
    return { result: withNotices(guard.context, result), isFinal: !result.errors };
  } catch (error) {
    result = { data: null, errors: [locatedError(afterWrites(operation, error), undefined)] };
    return { result, isFinal: !guard.hasMetError };
  } finally {
    clearTimeout(timer);
    guard.finish(result?.errors !== undefined);
  }
}

function tooSlow({ client }: Context): OutOfTime {
  const remedy = "Ask for less. If it waited for a model or an index, ask again later.";
  const { code, message } = pastLimit(
    "The query's time in seconds",
    client?.timeLimitSeconds ?? 0,
    remedy,
  );
  return new OutOfTime(code, message);
}

/** A mutation's answer can exceed a limit after its write, so the error says that the write was stored. */
function afterWrites({ kind }: Operation, error: unknown): unknown {
  if (kind !== "mutation" || !(error instanceof FolkscopeError)) return error;
  return new FolkscopeError(error.code, `${error.message} The writes before that are stored.`);
}

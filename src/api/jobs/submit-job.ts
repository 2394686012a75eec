import type { GraphQLSchema } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { normalizeName } from "../../folksonomy/normalize-name.ts";
import { isStorable } from "../../formats/storable.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import { countJobs, queueJob } from "../../store/jobs/jobs.ts";
import type { Context } from "../context.ts";
import { admit } from "../execution/admit.ts";
import type { FieldCall } from "../execution/field-call.ts";
import { datasetsNamedBy } from "../execution/named-datasets.ts";
import { fieldOf, InvalidOperation, Operation, type Variables } from "../execution/operation.ts";
import { requireScope, scopeOf } from "../execution/scopes.ts";
import { LIMITS, pastLimit } from "../limits/limits.ts";
import { prepareQueue } from "./queue.ts";

/** Checks an operation as if it were to run now, queues it, and gives the job's id. */
export async function submitJob(
  context: Context,
  schema: GraphQLSchema,
  query: string,
  variables: unknown,
): Promise<string> {
  const operation = admitted(context, schema, query, variables);
  const calls = Array.from(operation.rootFields().values(), ([node]) =>
    operation.callOf(fieldOf(operation.rootType, node), node),
  );
  const scopes = scopesOfJob(context, calls);
  const named = calls.map(({ field, args }) => datasetsNamedBy(field, args));

  const { database } = context;
  if ((await countJobs(database.pool, "QUEUED")) >= LIMITS.queuedJobs)
    throw pastLimit("The number of queued jobs", LIMITS.queuedJobs, "Try again later.");
  await prepareQueue(context);
  return queueJob(database, {
    name: operation.node.name?.value ?? calls.map(({ field }) => field.name).join(", "),
    operation: JSON.stringify({ query, variables }),
    isMutation: operation.kind === "mutation",
    isLimited: context.client !== undefined,
    scopes,
    datasets: named
      .flatMap((names) => names ?? [])
      .filter(isStorable)
      .map(normalizeName),
    touchesAny: named.includes(undefined),
  });
}

function admitted(
  context: Context,
  schema: GraphQLSchema,
  query: string,
  variables: unknown,
): Operation {
  const refuse = (message: string): FolkscopeError => new FolkscopeError("BAD_USER_INPUT", message);
  if (typeof variables !== "object" || Array.isArray(variables))
    throw refuse("A job's variables must be an object.");
  try {
    const operation = Operation.read(context, schema, query, { variables: variables as Variables });
    if (operation.kind === "subscription") throw refuse("A job cannot be a subscription.");
    admit(operation, context);
    return operation;
  } catch (error) {
    if (error instanceof FolkscopeError) throw error;
    const [{ message }] = error instanceof InvalidOperation ? error.errors : [error as Error];
    throw refuse(`In the job's query: ${message}`);
  }
}

/**
 * What the job runs with, and so what whoever reads it needs. A token for research sees more even in
 * fields that are open to all, so a job keeps that scope whatever it selects.
 */
function scopesOfJob({ scopes }: Context, calls: readonly FieldCall[]): Scope[] {
  const writes = calls.some(({ field }) => scopeOf(field) === "WRITE");
  // Even an operation that anyone may run takes a place in the queue.
  if (!writes) requireScope(scopes, "RESEARCH", "This job");
  return [...scopes].filter((scope) => (scope === "WRITE" ? writes : scope !== "READ"));
}

import { OperationTypeNode, type GraphQLSchema } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { normalizeName } from "../../folksonomy/normalize-name.ts";
import { isStorable } from "../../formats/storable.ts";
import { countJobs, queueJob } from "../../store/jobs/jobs.ts";
import type { Context } from "../context.ts";
import { admit } from "../limits/admit.ts";
import { LIMITS, pastLimit } from "../limits/limits.ts";
import { Operation, type SelectedField, type Variables } from "../limits/operation.ts";
import { readDocument } from "../limits/read-document.ts";
import { requiredScopes, requireScope } from "../limits/required-scopes.ts";
import { prepareQueue } from "./queue.ts";

/** Checks an operation as if it were to run now, queues it, and gives the job's id. */
export async function submitJob(
  context: Context,
  schema: GraphQLSchema,
  query: string,
  variables: unknown,
): Promise<string> {
  const operation = readOperation(schema, query, variables);
  admit(operation, context);
  // Even an operation that anyone may run takes a place in the queue.
  const required = [...requiredScopes(operation).keys()].filter((scope) => scope !== "READ");
  const scopes = required.length > 0 ? required : (["RESEARCH"] as const);
  for (const scope of scopes) requireScope(context.scopes, scope, "This job");

  const { database } = context;
  if ((await countJobs(database.pool, "QUEUED")) >= LIMITS.queuedJobs)
    throw pastLimit("The number of queued jobs", LIMITS.queuedJobs, "Try again later.");
  await prepareQueue(context);
  return queueJob(database.pool, {
    name:
      operation.node.name?.value ??
      topLevelFields(operation)
        .map(({ definition }) => definition.name)
        .join(", "),
    operation: JSON.stringify({ query, variables }),
    isMutation: operation.node.operation === OperationTypeNode.MUTATION,
    scopes: [...scopes],
    datasets: datasetsOf(operation),
  });
}

function readOperation(schema: GraphQLSchema, query: string, variables: unknown): Operation {
  const refuse = (message: string): FolkscopeError => new FolkscopeError("BAD_USER_INPUT", message);
  if (typeof variables !== "object" || Array.isArray(variables))
    throw refuse("A job's variables must be an object.");
  let operation: Operation | undefined;
  try {
    operation = Operation.of(
      schema,
      readDocument(schema, query, variables),
      undefined,
      variables as Variables,
    );
  } catch (error) {
    throw error instanceof FolkscopeError
      ? error
      : refuse(`In the job's query: ${(error as Error).message}`);
  }
  if (operation && operation.node.operation !== OperationTypeNode.SUBSCRIPTION) return operation;
  throw refuse("A job's document must hold exactly one query or mutation.");
}

function topLevelFields(operation: Operation): SelectedField<unknown>[] {
  const fields = operation.fold<ReadonlySet<SelectedField<unknown>>>({
    nothing: new Set(),
    both: (left, right) => new Set([...left, ...right]),
    field: (field) => new Set([field]),
  });
  return [...fields];
}

/** The data sets that the top-level fields name, or none if one of those fields could touch any. */
function datasetsOf(operation: Operation): string[] {
  const names = topLevelFields(operation).flatMap(({ definition: { name }, given }) => {
    if (name === "deriveDataset") return [given.dataset, given.name];
    return [/^(d|createD|deleteD)ataset$/.test(name) ? given.name : given.dataset];
  });
  const areNamed = names.every(
    (name): name is string => typeof name === "string" && isStorable(name),
  );
  return areNamed ? names.map(normalizeName) : [];
}

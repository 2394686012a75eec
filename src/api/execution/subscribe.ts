import { GraphQLError, type ExecutionResult, type GraphQLResolveInfo } from "graphql";
import type { Context } from "../context.ts";
import { admit } from "./admit.ts";
import { executeOperation } from "./execute.ts";
import { fieldOf, type Operation } from "./operation.ts";

/** The answer to each of a subscription's events. Each runs as any operation does, under its limits. */
export async function subscribe(
  context: Context,
  operation: Operation,
): Promise<AsyncGenerator<ExecutionResult>> {
  if (operation.kind !== "subscription")
    throw new GraphQLError("Only a subscription can be streamed. Send this to /graphql.");
  admit(operation, context);
  const [[node] = []] = operation.rootFields().values();
  if (!node) throw new GraphQLError("A subscription has to select one field.");
  const call = operation.callOf(fieldOf(operation.rootType, node), node);
  call.check(context);
  const events = await call.field.subscribe?.(
    undefined,
    call.args,
    context,
    {} as GraphQLResolveInfo,
  );

  async function* answers(): AsyncGenerator<ExecutionResult> {
    for await (const rootValue of events as AsyncIterable<unknown>)
      yield executeOperation(context, operation, { rootValue });
  }
  return answers();
}

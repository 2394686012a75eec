import type { FastifyReply, FastifyRequest } from "fastify";
import type { Context } from "../context.ts";
import { admit } from "../limits/admit.ts";
import { Operation, type Variables } from "../limits/operation.ts";
import { presentResult } from "../present-error.ts";
import { schema } from "../schema.ts";
import type { FrequentOperations } from "./frequent-operations.ts";

/** An Accept header that starts with a type that we can send, at full preference. */
const FIRST_CHOICE = /^(application\/(?:json|graphql-response\+json)|\*\/\*)\s*(?:,|$)/;

interface PlainBody {
  readonly query: string;
  readonly operationName?: string | null;
  readonly variables?: Variables | null;
}

/**
 * Runs a compiled operation, which Apollo has validated before, without Apollo's pipeline: that
 * costs more than a lookup does. Anything unusual, and every refusal, is left to Apollo: no answer.
 */
export async function answerDirectly(
  frequent: FrequentOperations,
  { method, body, headers }: FastifyRequest,
  reply: FastifyReply,
  context: Context,
): Promise<string | undefined> {
  const accepted = FIRST_CHOICE.exec(headers.accept ?? "*/*")?.[1];
  if (method !== "POST" || !accepted || !isPlain(body)) return undefined;
  const { query, operationName, variables } = body;
  const compiled = frequent.compiled(query, operationName);
  const operation = compiled && Operation.of(schema, compiled.document, operationName, variables);
  if (!operation) return undefined;
  try {
    admit(operation, context);
  } catch {
    return undefined;
  }
  const result = await compiled.run(context, variables);
  if (!result) return undefined;
  reply.type(`${accepted === "*/*" ? "application/json" : accepted}; charset=utf-8`);
  return `${JSON.stringify(presentResult(result, context.reportFault))}\n`;
}

/** Only a body that was sent as JSON is an object, so no form can have sent it. */
function isPlain(body: unknown): body is PlainBody {
  const { query, variables, extensions } = (body ?? {}) as Record<string, unknown>;
  if (typeof query !== "string" || !isOptionalObject(variables)) return false;
  return isOptionalObject(extensions) && extensions?.persistedQuery === undefined;
}

function isOptionalObject(value: unknown): value is Variables | null | undefined {
  return value == null || (typeof value === "object" && !Array.isArray(value));
}

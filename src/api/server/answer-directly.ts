import type { FastifyReply, FastifyRequest } from "fastify";
import type { Context } from "../context.ts";
import { Operation, type OperationRequest, type Variables } from "../execution/operation.ts";
import { presentResult } from "../present-error.ts";
import { answer } from "../run-operation.ts";
import { schema } from "../schema.ts";
import type { FrequentOperations } from "./frequent-operations.ts";

/** An Accept header that starts with a type that we can send, at full preference. */
const FIRST_CHOICE = /^(application\/(?:json|graphql-response\+json)|\*\/\*)\s*(?:,|$)/;

interface PlainBody extends OperationRequest {
  readonly query: string;
}

/**
 * Runs a document that Apollo has validated before without Apollo's pipeline, which costs more than a
 * lookup does. It returns `undefined` for anything unusual or refused, which Apollo then handles.
 */
export async function answerDirectly(
  frequent: FrequentOperations,
  { method, body, headers }: FastifyRequest,
  reply: FastifyReply,
  context: Context,
): Promise<string | undefined> {
  const accepted = FIRST_CHOICE.exec(headers.accept ?? "*/*")?.[1];
  if (method !== "POST" || !accepted || !isPlain(body)) return undefined;
  const document = frequent.documentOf(body.query);
  if (!document) return undefined;
  const result = await answer(
    context,
    () => new Operation(context, schema, document, body),
    (operation) => frequent.noteRun(body.query, operation),
  );
  if (result.data === undefined) return undefined;
  reply.type(`${accepted === "*/*" ? "application/json" : accepted}; charset=utf-8`);
  return `${JSON.stringify(presentResult(result, context.reportFault))}\n`;
}

/** Only a body that was sent as JSON is an object, so no form can have sent it. */
function isPlain(body: unknown): body is PlainBody {
  const { query, operationName, variables, extensions } = (body ?? {}) as Record<string, unknown>;
  if (typeof query !== "string" || typeof (operationName ?? "") !== "string") return false;
  if (!isOptionalObject(variables) || !isOptionalObject(extensions)) return false;
  return extensions?.persistedQuery === undefined;
}

function isOptionalObject(value: unknown): value is Variables | null | undefined {
  return value == null || (typeof value === "object" && !Array.isArray(value));
}

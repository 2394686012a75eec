import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";
import type { ErrorCode } from "../../basics/errors.ts";
import { readOutcome } from "../../store/jobs/jobs.ts";
import type { Context } from "../context.ts";

const ANSWER_LOST: ErrorCode = "ANSWER_LOST";

/**
 * A finished job's response. A mutation's has an entry in `data` for each field that was stored,
 * also where a later one failed or the job was cancelled.
 */
export async function responseOf(
  { database, signal }: Context,
  id: string,
): Promise<FormattedExecutionResult | null> {
  const outcome = await database.read(signal, (client) => readOutcome(client, id));
  if (!outcome) return null;
  const { fields, stored, answers, response } = outcome;
  const ending = JSON.parse(response ?? "null") as FormattedExecutionResult | null;
  const done = fields.filter(
    (field, position) => position < answers.length || stored.includes(field),
  );
  if (done.length === 0) return ending;

  const errors: GraphQLFormattedError[] = [];
  const entries = done.map((field, position) => {
    const answer = answers[position]
      ? (JSON.parse(answers[position]) as FormattedExecutionResult)
      : lost(field);
    errors.push(...(answer.errors ?? []));
    return [field, answer.data?.[field] ?? null] as const;
  });
  errors.push(...(ending?.errors ?? []));
  return { ...(errors.length > 0 && { errors }), data: Object.fromEntries(entries) };
}

function lost(field: string): FormattedExecutionResult {
  const message =
    `"${field}" is stored, but its answer was not kept: the job was interrupted, ` +
    "a user has been erased since, or the answers were too large.";
  return { errors: [{ message, path: [field], extensions: { code: ANSWER_LOST } }] };
}

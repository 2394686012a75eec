import { GraphQLError, valueFromASTUntyped, type GraphQLScalarType } from "graphql";

/** A scalar's functions alone. A whole GraphQLScalarType would replace its description in the schema. */
export function scalar<Inside, Outside>(
  functions: Partial<GraphQLScalarType<Inside, Outside>>,
): GraphQLScalarType<Inside, Outside> {
  return functions as GraphQLScalarType<Inside, Outside>;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

function parseDateTime(value: unknown): Date {
  const [, day, time = "00:00", zone = "Z"] =
    (typeof value === "string" && ISO_TIME.exec(value)) || [];
  const date = new Date(`${day}T${time}${zone}`);
  // JavaScript reads 30 February as a day in March.
  if (!Number.isNaN(date.getTime()) && new Date(day).toISOString().startsWith(day)) return date;
  throw new GraphQLError(`${JSON.stringify(value)} is not a time such as "2015-05-18T09:30:00Z".`, {
    extensions: { code: "BAD_USER_INPUT" },
  });
}

export const DateTime = scalar<Date, string>({
  serialize: (date) => (date as Date).toISOString(),
  parseValue: parseDateTime,
  parseLiteral: (node) => parseDateTime(valueFromASTUntyped(node)),
});

import { GraphQLError, GraphQLScalarType, valueFromASTUntyped } from "graphql";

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

export const DateTime = new GraphQLScalarType<Date, string>({
  name: "DateTime",
  serialize: (date) => (date as Date).toISOString(),
  parseValue: parseDateTime,
  parseLiteral: (node) => parseDateTime(valueFromASTUntyped(node)),
});

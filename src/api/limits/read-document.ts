import { parse, validate, type DocumentNode, type GraphQLSchema } from "graphql";
import { checkDocumentSize, checkVariableNesting } from "./check-size.ts";

/** A client's document that Apollo does not read for us: that of a job or a subscription. */
export function readDocument(
  schema: GraphQLSchema,
  source: string,
  variables: unknown,
): DocumentNode {
  checkDocumentSize(source);
  checkVariableNesting(variables);
  const document = parse(source);
  const [error] = validate(schema, document);
  if (error) throw error;
  return document;
}

import type { Context } from "../api/context.ts";
import { findDataset } from "../store/datasets.ts";

/** Where the server is, and a query that works on the data it has. */
export async function welcome(
  context: Context,
  origin: string,
  isPrivate: boolean,
): Promise<string> {
  const hasDemo = await findDataset(context.database.pool, "demo");
  const query = hasDemo
    ? '{ dataset(name: "demo") { recommendTags(user: "sim-user-65", resource: "cooking-3", first: 5) { tag { name } score } } }'
    : "{ datasets { name statistics { users resources tags posts } } }";
  const token = isPrivate ? "" : ' -H "authorization: Bearer $TOKEN"';
  return `Workbench: ${origin}/
GraphQL:   ${origin}/graphql
GraphiQL:  ${origin}/graphiql/

Try:
  curl ${origin}/graphql -H 'content-type: application/json'${token} \\
    -d '${JSON.stringify({ query })}'
`;
}
